# From each data set's source to the pixels that the expertise model sees.
from perceptlab.planning.downloaded import not_downloaded
from perceptlab.planning.expertise import datasets, demands, downloads, sources
from perceptlab.planning.rules import CHECKS_INPUT, label, needs, resources, setting


rule download:
    """Fetch a data set's archive from its makers."""
    output:
        archive="downloads/{key}/archive",
    log:
        "logs/downloads/{key}.log",
    wildcard_constraints:
        key=not_downloaded("*/archive"),
    localrule: True
    conda:
        "../../envs/images.yaml"
    params:
        name=label("dataset"),
        url=setting(downloads.url),
        sha256=setting(downloads.pinned_checksum),
    script:
        "../../scripts/download.py"


# A data set's archive, if it comes from an address.
ARCHIVE = downloads.archive_if_any(rules.download.output.archive)


rule generate_images:
    """Draw one of the generated data sets."""
    output:
        images="work/expertise/generated/{dataset}/{key}/images.npy",
        index="work/expertise/generated/{dataset}/{key}/index.json",
    log:
        "logs/expertise/generated/{dataset}/{key}.log",
    priority: CHECKS_INPUT
    localrule: True
    conda:
        "../../envs/images.yaml"
    params:
        seed=setting("seed"),
        size=setting("expertise.image_size"),
        kind=setting(datasets.generated_kind),
        counts=setting(datasets.generated_counts),
    script:
        "../../scripts/generate_images.py"


rule read_images:
    """Decode, mask and frame every image of a data set, and find the copies."""
    input:
        archive=needs(ARCHIVE),
    output:
        images="work/expertise/images/{dataset}/{key}/images.npy",
        index="work/expertise/images/{dataset}/{key}/index.json",
    log:
        "logs/expertise/images/{dataset}/{key}.log",
    priority: CHECKS_INPUT
    conda:
        "../../envs/images.yaml"
    resources:
        **resources(plan, demands.decoding),
    params:
        source=setting(sources.to_read),
        size=setting("expertise.image_size"),
        copy_tolerance=setting("expertise.copy_tolerance"),
    script:
        "../../scripts/read_images.py"


# The pictures that a manifest lists under a condition, each linked to its original.
use rule read_images as read_changed_images with:
    input:
        originals=needs(rules.read_images.output.images),
        originals_index=needs(rules.read_images.output.index),
    output:
        images="work/expertise/changed_images/{dataset}/{condition}/{key}/images.npy",
        index="work/expertise/changed_images/{dataset}/{condition}/{key}/index.json",
    log:
        "logs/expertise/changed_images/{dataset}/{condition}/{key}.log",
    params:
        copy_tolerance=0,


rule read_features:
    """Read a data set that is a table or an array of network inputs."""
    output:
        vectors="work/expertise/features/{dataset}/{key}/vectors.npy",
        index="work/expertise/features/{dataset}/{key}/index.json",
    log:
        "logs/expertise/features/{dataset}/{key}.log",
    priority: CHECKS_INPUT
    conda:
        "../../envs/images.yaml"
    resources:
        **resources(plan, demands.whole_datasets),
    params:
        source=setting(sources.to_read),
        most_values=setting("expertise.front_end.most_values"),
    script:
        "../../scripts/read_features.py"


# A data set's grey images, whichever rule makes them.
IMAGES = sources.output_by_kind(
    generated=rules.generate_images.output.images,
    pictures=rules.read_images.output.images,
    listed_condition=rules.read_changed_images.output.images,
)
# The name and class of each of its items, likewise.
INDEX = sources.output_by_kind(
    generated=rules.generate_images.output.index,
    pictures=rules.read_images.output.index,
    listed_condition=rules.read_changed_images.output.index,
    features=rules.read_features.output.index,
)
