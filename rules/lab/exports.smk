# Experiment 1's networks, opened up for the user's own analyses.
# It reads INDEX of models/datasets.smk, and VECTORS and WEIGHTS of models/front_ends.smk.
from perceptlab.planning.expertise import cohorts, conditions, datasets, demands, sources
from perceptlab.planning.outputs import tables
from perceptlab.planning.rules import needs, resources, setting


rule bundle_networks:
    """Put the cohort's networks in one file, with all that it takes to show them new pictures."""
    input:
        networks=needs(rules.train.output.networks, cohorts.batches),
        categories=needs(rules.pca.output.category, datasets.every),
        projections=needs(rules.pca.output.projection, datasets.every),
    output:
        networks="work/expertise/networks/{key}/networks.npz",
    log:
        "logs/expertise/networks/{key}.log",
    localrule: True
    conda:
        "../../envs/arrays.yaml"
    params:
        front_end=setting(WEIGHTS.front_end),
        scaling=setting("expertise.pca.scaling"),
        sources=setting(datasets.every_source),
        masked=setting(sources.names_with_masks),
        colour_profiles=setting("colour_profiles"),
    script:
        "../../scripts/bundle_networks.py"


rule export_items:
    """Each network's response to each test image, its confusions, and its dissimilarities."""
    input:
        networks=needs(rules.train.output.networks, cohorts.batches),
        categories=needs(rules.pca.output.category, datasets.every),
        projections=needs(rules.pca.output.projection, datasets.every),
        vectors=needs(VECTORS, datasets.every),
        index=needs(INDEX, datasets.every),
        changed=needs(VECTORS, conditions.every),
        changed_index=needs(INDEX, conditions.every),
    output:
        **tables("work/expertise/export/{key}", "responses", "confusions"),
        dissimilarities="work/expertise/export/{key}/dissimilarities.zip",
    log:
        "logs/expertise/export/{key}.log",
    conda:
        "../../envs/models.yaml"
    resources:
        **resources(plan, demands.export),
    params:
        names=setting(datasets.names),
        pairs=setting(conditions.pairs),
        scaling=setting("expertise.pca.scaling"),
    script:
        "../../scripts/export_items.py"


plan.targets["recognition"].publishes("expertise", rules.bundle_networks)
plan.targets["recognition"].publishes(
    "expertise/export", rules.export_items, only_if=lambda case: case.config.expertise.export
)
