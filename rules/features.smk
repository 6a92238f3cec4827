# From images to network inputs.


rule gabor:
    """Filter every image of a data set."""
    input:
        unpack(plan.inputs("gabor")),
    output:
        vectors="work/gabor/{key}/vectors.npy",
    log:
        "logs/gabor/{key}.log",
    priority: CHECKS_INPUT
    conda:
        "../envs/arrays.yaml"
    resources:
        **plan.resources("gabor"),
    params:
        settings=plan.settings("gabor"),
    script:
        "../scripts/gabor.py"


rule fit_features:
    """Split a data set, fit the PCA to its training images, and project all of it."""
    input:
        unpack(plan.inputs("fit_features")),
    output:
        category="work/fit_features/{key}/category.npz",
        projection="work/fit_features/{key}/projection.npz",
    log:
        "logs/fit_features/{key}.log",
    priority: CHECKS_INPUT
    conda:
        "../envs/arrays.yaml"
    resources:
        **plan.resources("fit_features"),
    params:
        settings=plan.settings("fit_features"),
    script:
        "../scripts/fit_features.py"


rule design_memory_test:
    """Draw one category's memory test."""
    input:
        unpack(plan.inputs("design_memory_test")),
    output:
        test="work/design_memory_test/{key}/test.npz",
        trials="work/design_memory_test/{key}/trials.csv",
    log:
        "logs/design_memory_test/{key}.log",
    localrule: True
    conda:
        "../envs/models.yaml"
    resources:
        **plan.resources("design_memory_test"),
    params:
        settings=plan.settings("design_memory_test"),
    script:
        "../scripts/design_memory_test.py"
