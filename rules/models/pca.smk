# From features to network inputs, for one draw of classes and split.
# It reads INDEX of models/datasets.smk, and VECTORS of models/front_ends.smk.
from perceptlab.planning.expertise import conditions, datasets, demands, front_ends
from perceptlab.planning.rules import CHECKS_INPUT, label, needs, resources, setting


rule pca:
    """Split a data set, fit the PCA to its training images, and project all of it."""
    input:
        vectors=needs(VECTORS, datasets.fitted_on),
        index=needs(INDEX, datasets.fitted_on),
    output:
        category="work/expertise/pca/{dataset}/{key}/category.npz",
        projection="work/expertise/pca/{dataset}/{key}/projection.npz",
    log:
        "logs/expertise/pca/{dataset}/{key}.log",
    priority: CHECKS_INPUT
    conda:
        "../../envs/models.yaml"
    resources:
        **resources(plan, demands.whole_datasets),
    params:
        seed=setting("seed"),
        sample=setting("expertise.sample"),
        pca=setting("expertise.pca"),
        input_count=setting(front_ends.network_inputs),
        dataset=label("dataset"),
        fitted_on=setting(datasets.names_fitted_on),
    script:
        "../../scripts/pca.py"


rule apply_condition:
    """Put the pictures of `expertise.test_condition` in place of a category's test images."""
    input:
        category=needs(rules.pca.output.category),
        projection=needs(rules.pca.output.projection),
        vectors=needs(VECTORS, datasets.untouched),
        index=needs(INDEX, datasets.untouched),
        tested_vectors=needs(VECTORS, conditions.headline),
        tested_index=needs(INDEX, conditions.headline),
    output:
        category="work/expertise/headline/{dataset}/{key}/category.npz",
    log:
        "logs/expertise/headline/{dataset}/{key}.log",
    localrule: True
    conda:
        "../../envs/arrays.yaml"
    params:
        scaling=setting("expertise.pca.scaling"),
    script:
        "../../scripts/apply_condition.py"


# A category whose test images are under `expertise.test_condition`, if that is set.
TESTED = conditions.output_by_headline(
    changed=rules.apply_condition.output.category, untouched=rules.pca.output.category
)
