# Experiment 1's networks, opened up for the user's own analyses.

BUNDLE = stage(
    "expertise/networks",
    "bundle_networks",
    front_end=WEIGHTS.front_end,
    scaling="expertise.pca.scaling",
    sources=lambda case: [datasets.source(one) for one in datasets.every(case)],
)


rule bundle_networks:
    """Put the cohort's networks in one file, with all that it takes to show them new pictures."""
    input:
        networks=BUNDLE.needs(rules.train.output.networks, cohorts.batches()),
        categories=BUNDLE.needs(rules.pca.output.category, datasets.every),
        projections=BUNDLE.needs(rules.pca.output.projection, datasets.every),
    output:
        networks=BUNDLE / "networks.npz",
    log:
        BUNDLE.log,
    localrule: True
    conda:
        "../envs/arrays.yaml"
    params:
        orders=plan.orders,
    script:
        "../scripts/bundle_networks.py"


ITEMS = stage(
    "expertise/export",
    "export_items",
    names=datasets.names,
    pairs=conditions.pairs,
    scaling="expertise.pca.scaling",
    demand=lambda case: Demand(600, cohorts.count(case) / 20),
)


rule export_items:
    """Each network's response to each test image, its confusions, and its dissimilarities."""
    input:
        networks=ITEMS.needs(rules.train.output.networks, cohorts.batches()),
        categories=ITEMS.needs(rules.pca.output.category, datasets.every),
        projections=ITEMS.needs(rules.pca.output.projection, datasets.every),
        vectors=ITEMS.needs(VECTORS, datasets.every),
        index=ITEMS.needs(INDEX, datasets.every),
        changed=ITEMS.needs(VECTORS, conditions.every),
        changed_index=ITEMS.needs(INDEX, conditions.every),
    output:
        **ITEMS.tables("responses", "confusions"),
        dissimilarities=directory(ITEMS / "dissimilarities"),
    log:
        ITEMS.log,
    conda:
        "../envs/models.yaml"
    resources:
        **plan.resources(),
    params:
        orders=plan.orders,
    script:
        "../scripts/export_items.py"


ASKED = dict(only_if=lambda case: case.config.expertise.export)
EXPERTISE.publishes("expertise", rules.bundle_networks)
EXPERTISE.publishes("expertise/export", rules.export_items, names="(?!dissimilarities)", **ASKED)
EXPERTISE.publishes("expertise/export", rules.export_items, folder=["rdm_*.hdf5"], **ASKED)
