# From features to network inputs, for the papers' own cohorts.

PCA = stage(
    "expertise/pca/{dataset}",
    "pca",
    seed="seed",
    sample="expertise.sample",
    pca="expertise.pca",
    inputs=front_ends.inputs,
    name=lambda case: case["dataset"],
    names=lambda case: [one["dataset"] for one in datasets.fitted_on(case)],
    demand=datasets.demand,
)


rule pca:
    """Split a data set, fit the PCA to its training images, and project all of it."""
    input:
        vectors=PCA.needs(VECTORS, datasets.fitted_on),
        index=PCA.needs(INDEX, datasets.fitted_on),
    output:
        category=PCA / "category.npz",
        projection=PCA / "projection.npz",
    log:
        PCA.log,
    priority: CHECKS_INPUT
    conda:
        "../envs/models.yaml"
    resources:
        **plan.resources(),
    params:
        orders=plan.orders,
    script:
        "../scripts/pca.py"


HEADLINE = stage("expertise/headline/{dataset}", "apply_condition", scaling="expertise.pca.scaling")


rule apply_condition:
    """Put the pictures of `expertise.test_condition` in place of a category's test images."""
    input:
        category=HEADLINE.needs(rules.pca.output.category),
        projection=HEADLINE.needs(rules.pca.output.projection),
        vectors=HEADLINE.needs(VECTORS, datasets.untouched),
        index=HEADLINE.needs(INDEX, datasets.untouched),
        tested_vectors=HEADLINE.needs(VECTORS, conditions.headline),
        tested_index=HEADLINE.needs(INDEX, conditions.headline),
    output:
        category=HEADLINE / "category.npz",
    log:
        HEADLINE.log,
    localrule: True
    conda:
        "../envs/arrays.yaml"
    params:
        orders=plan.orders,
    script:
        "../scripts/apply_condition.py"


TESTED = conditions.if_headline(rules.apply_condition.output.category, rules.pca.output.category)
