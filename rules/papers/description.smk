# What the networks are given: each image's role, a contact sheet, and the filters.
# It reads IMAGES and INDEX of models/datasets.smk.
from perceptlab.planning.expertise import datasets, front_ends, wording
from perceptlab.planning.outputs import figures, tables
from perceptlab.planning.rules import needs, setting


use rule analyse as describe_data with:
    input:
        index=needs(INDEX, datasets.every),
        categories=needs(rules.pca.output.category, datasets.every),
    output:
        **tables("work/expertise/description/tables/{key}", "datasets", "images", "filters"),
    log:
        "logs/expertise/description/tables/{key}.log",
    localrule: True
    params:
        module="papers.expertise.description.analysis",
        origins=setting(datasets.origins),
        size=setting("expertise.image_size"),
        gabor=setting("expertise.gabor"),


use rule plot as plot_data with:
    input:
        index=needs(rules.describe_data.output.images),
        images=needs(IMAGES, datasets.every),
    output:
        **figures(
            plan,
            "work/expertise/description/figures/{key}",
            "contact_sheet",
            "filter_bank",
            captions="papers/expertise/description",
        ),
    log:
        "logs/expertise/description/figures/{key}.log",
    localrule: True
    params:
        module="papers.expertise.description.figure",
        pictured=setting(datasets.names_with_images),
        size=setting("expertise.image_size"),
        gabor=setting("expertise.gabor"),
        data=setting(wording.images),


plan.targets["recognition"].publishes(
    "expertise/data",
    rules.describe_data,
    rules.plot_data,
    only=["datasets", "images", "contact_sheet"],
)
plan.targets["recognition"].publishes(
    "expertise/data",
    rules.describe_data,
    rules.plot_data,
    only=["filters", "filter_bank"],
    only_if=front_ends.is_gabor,
)
