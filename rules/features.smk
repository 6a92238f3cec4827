# From images to network inputs.

GABOR = stage(
    "expertise/gabor/{dataset}",
    "gabor",
    size="expertise.image_size",
    gabor="expertise.gabor",
    demand=datasets.demand,
)


rule gabor:
    """Filter every image of a data set."""
    input:
        images=GABOR.needs(IMAGES),
    output:
        vectors=GABOR / "vectors.npy",
    log:
        GABOR.log,
    priority: CHECKS_INPUT
    conda:
        "../envs/arrays.yaml"
    resources:
        **plan.resources(),
    params:
        orders=plan.orders,
    script:
        "../scripts/gabor.py"


VECTORS = datasets.by_source(
    generated=rules.gabor.output.vectors,
    pictures=rules.gabor.output.vectors,
    features=rules.read_features.output.vectors,
)
PCA = stage(
    "expertise/pca/{dataset}",
    "pca",
    seed="seed",
    sample="expertise.sample",
    pca="expertise.pca",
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
