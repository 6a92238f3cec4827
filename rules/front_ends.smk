# From images to features, as they are or under a condition.
from perceptlab.planning.expertise import front_ends

MODEL = stage("downloads/models", "download_model", name=front_ends.name)


checkpoint download_model:
    """Fetch a timm model. Planning waits for it, since the keys hold its checksum."""
    output:
        model=directory("downloads/models/{key}/model"),
    log:
        MODEL.log,
    wildcard_constraints:
        key=datasets.not_downloaded("models/*/model"),
    localrule: True
    conda:
        "../envs/networks.yaml"
    params:
        orders=plan.orders,
    script:
        "../scripts/download_model.py"


WEIGHTS = front_ends.Weights(
    MODEL, rules.download_model.output.model, checkpoints.download_model.get
)
READ_COLOUR = stage(
    "expertise/colour/{dataset}/{condition}",
    "read_colour",
    source=datasets.files,
    side=lambda case: WEIGHTS(case).value.side,
    method=lambda case: WEIGHTS(case).value.method,
    demand=datasets.reading_demand,
)


rule read_colour:
    """Frame a data set's images again, in colour and at a pretrained model's size."""
    input:
        archive=READ_COLOUR.needs(ARCHIVE),
    output:
        images=READ_COLOUR / "images.npy",
    log:
        READ_COLOUR.log,
    priority: CHECKS_INPUT
    conda:
        "../envs/images.yaml"
    resources:
        **plan.resources(),
    params:
        orders=plan.orders,
    script:
        "../scripts/read_colour.py"


CHANGED = dict(steps=conditions.steps, who=conditions.identity, size="expertise.image_size")
BUILT_IN = stage(
    "expertise/front_end/{dataset}/{condition}",
    "front_end",
    front_end=front_ends.built_in,
    demand=datasets.demand,
    **CHANGED,
)


rule front_end:
    """Pass every image of a data set through the Gabor bank, or another built-in front end."""
    input:
        images=BUILT_IN.needs(IMAGES),
    output:
        vectors=BUILT_IN / "vectors.npy",
    log:
        BUILT_IN.log,
    priority: CHECKS_INPUT
    conda:
        "../envs/tables.yaml"
    resources:
        **plan.resources(),
    params:
        orders=plan.orders,
    script:
        "../scripts/front_end.py"


COLOUR = datasets.by_source(
    generated=rules.generate_images.output.images,
    pictures=rules.read_colour.output.images,
    changed=rules.read_colour.output.images,
)
PRETRAINED = stage(
    "expertise/pretrained/{dataset}/{condition}",
    "pretrained_front_end",
    front_end=WEIGHTS,
    demand=WEIGHTS.demand,
    **CHANGED,
)


rule pretrained_front_end:
    """Pass every image of a data set through a timm model, as far as the chosen layer."""
    input:
        images=PRETRAINED.needs(COLOUR, conditions.pictures),
    output:
        vectors=PRETRAINED / "vectors.npy",
    log:
        PRETRAINED.log,
    priority: CHECKS_INPUT
    conda:
        "../envs/networks.yaml"
    resources:
        **plan.resources(),
    params:
        orders=plan.orders,
    script:
        "../scripts/pretrained_front_end.py"


VECTORS = front_ends.by_kind(
    built_in=rules.front_end.output.vectors,
    pretrained=rules.pretrained_front_end.output.vectors,
    supplied=rules.read_features.output.vectors,
)
