# From each data set's source to the pixels that the expertise model sees.

DOWNLOAD = stage(
    "downloads",
    "download",
    name=lambda case: case["dataset"],
    url=lambda case: datasets.source(case).place,
    sha256=lambda case: case.config.datasets[case["dataset"]].sha256,
)


rule download:
    """Fetch a data set's archive from its makers."""
    output:
        archive="downloads/{key}/archive",
    log:
        DOWNLOAD.log,
    wildcard_constraints:
        key=datasets.not_downloaded("*/archive"),
    localrule: True
    conda:
        "../envs/images.yaml"
    params:
        orders=plan.orders,
    script:
        "../scripts/download.py"


ARCHIVE = datasets.downloaded(rules.download.output.archive, DOWNLOAD)
GENERATE = stage(
    "expertise/generated/{dataset}",
    "generate_images",
    seed="seed",
    size="expertise.image_size",
    kind=lambda case: datasets.source(case).place,
    counts=datasets.generated_counts,
)


rule generate_images:
    """Draw one of the generated data sets."""
    output:
        images=GENERATE / "images.npy",
        index=GENERATE / "index.json",
    log:
        GENERATE.log,
    priority: CHECKS_INPUT
    localrule: True
    conda:
        "../envs/images.yaml"
    params:
        orders=plan.orders,
    script:
        "../scripts/generate_images.py"


READ_IMAGES = stage(
    "expertise/images/{dataset}",
    "read_images",
    source=datasets.files,
    size="expertise.image_size",
    copy_tolerance="expertise.copy_tolerance",
    demand=datasets.reading_demand,
)


rule read_images:
    """Decode, mask and frame every image of a data set, and find the copies."""
    input:
        archive=READ_IMAGES.needs(ARCHIVE),
    output:
        images=READ_IMAGES / "images.npy",
        index=READ_IMAGES / "index.json",
    log:
        READ_IMAGES.log,
    priority: CHECKS_INPUT
    conda:
        "../envs/images.yaml"
    resources:
        **plan.resources(),
    params:
        orders=plan.orders,
    script:
        "../scripts/read_images.py"


READ_CHANGED = stage(
    "expertise/changed_images/{dataset}/{condition}",
    "read_images",
    source=datasets.files,
    size="expertise.image_size",
    copy_tolerance=lambda case: 0,
    demand=datasets.reading_demand,
)


use rule read_images as read_changed_images with:
    input:
        originals=READ_CHANGED.needs(rules.read_images.output.images),
        originals_index=READ_CHANGED.needs(rules.read_images.output.index),
    output:
        images=READ_CHANGED / "images.npy",
        index=READ_CHANGED / "index.json",
    log:
        READ_CHANGED.log,


READ_FEATURES = stage(
    "expertise/features/{dataset}", "read_features", source=datasets.files, demand=datasets.demand
)


rule read_features:
    """Read a data set that is a table of network inputs."""
    output:
        vectors=READ_FEATURES / "vectors.npy",
        index=READ_FEATURES / "index.json",
    log:
        READ_FEATURES.log,
    priority: CHECKS_INPUT
    conda:
        "../envs/images.yaml"
    resources:
        **plan.resources(),
    params:
        orders=plan.orders,
    script:
        "../scripts/read_features.py"


IMAGES = datasets.by_source(
    generated=rules.generate_images.output.images,
    pictures=rules.read_images.output.images,
    changed=rules.read_changed_images.output.images,
)
INDEX = datasets.by_source(
    generated=rules.generate_images.output.index,
    pictures=rules.read_images.output.index,
    changed=rules.read_changed_images.output.index,
    features=rules.read_features.output.index,
)
