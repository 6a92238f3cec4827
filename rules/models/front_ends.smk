# From images to features, as they are or under a condition.
# It reads ARCHIVE and IMAGES of models/datasets.smk, and MODEL_FOLDERS of models/pretrained.smk.
from perceptlab.planning.expertise import conditions, demands, front_ends, sources, weights
from perceptlab.planning.rules import CHECKS_INPUT, needs, resources, setting

# The configured pretrained model, whether it is downloaded or in a folder of the user's.
WEIGHTS = weights.Weights(MODEL_FOLDERS)


rule read_colour:
    """Frame a data set's images again, in colour and at a pretrained model's size."""
    input:
        archive=needs(ARCHIVE),
    output:
        images="work/expertise/colour/{dataset}/{condition}/{key}/images.npy",
    log:
        "logs/expertise/colour/{dataset}/{condition}/{key}.log",
    priority: CHECKS_INPUT
    conda:
        "../../envs/images.yaml"
    resources:
        **resources(plan, demands.decoding),
    params:
        source=setting(sources.to_read),
        side=setting(WEIGHTS.side),
        method=setting(WEIGHTS.resizing_method),
    script:
        "../../scripts/read_colour.py"


rule front_end:
    """Pass every image of a data set through the Gabor bank, or another built-in front end."""
    input:
        images=needs(IMAGES),
    output:
        vectors="work/expertise/front_end/{dataset}/{condition}/{key}/vectors.npy",
    log:
        "logs/expertise/front_end/{dataset}/{condition}/{key}.log",
    priority: CHECKS_INPUT
    conda:
        "../../envs/tables.yaml"
    resources:
        **resources(plan, demands.whole_datasets),
    params:
        front_end=setting(front_ends.built_in),
        steps=setting(conditions.steps),
        identity=setting(conditions.identity),
        size=setting("expertise.image_size"),
    script:
        "../../scripts/front_end.py"


rule pretrained_front_end:
    """Pass every image of a data set through a timm model, as far as the chosen layer."""
    input:
        images=needs(
            sources.output_by_kind(
                generated=rules.generate_images.output.images,
                pictures=rules.read_colour.output.images,
                listed_condition=rules.read_colour.output.images,
            ),
            conditions.starting_pictures,
        ),
    output:
        vectors="work/expertise/pretrained/{dataset}/{condition}/{key}/vectors.npy",
    log:
        "logs/expertise/pretrained/{dataset}/{condition}/{key}.log",
    priority: CHECKS_INPUT
    conda:
        "../../envs/networks.yaml"
    resources:
        **resources(plan, WEIGHTS.demand),
    params:
        front_end=setting(WEIGHTS.layer),
        steps=setting(conditions.steps),
        identity=setting(conditions.identity),
        size=setting("expertise.image_size"),
    script:
        "../../scripts/pretrained_front_end.py"


# A data set's features before any PCA, whichever rule makes them.
VECTORS = front_ends.output_by_kind(
    built_in=rules.front_end.output.vectors,
    pretrained=rules.pretrained_front_end.output.vectors,
    supplied=rules.read_features.output.vectors,
)
