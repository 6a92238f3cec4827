# What the networks are given: each image's role, a contact sheet, and the filters.

DESCRIPTION = analysis(
    "expertise/description/tables",
    "papers.expertise.description.analysis",
    origins=datasets.origins,
    size="expertise.image_size",
    gabor="expertise.gabor",
)


use rule analyse as describe_data with:
    input:
        index=DESCRIPTION.needs(INDEX, datasets.every),
        categories=DESCRIPTION.needs(rules.pca.output.category, datasets.every),
    output:
        **DESCRIPTION.tables("datasets", "images", "filters"),
    log:
        DESCRIPTION.log,
    localrule: True


SHEETS = drawing(
    "expertise/description/figures",
    "papers.expertise.description.figure",
    pictured=datasets.pictured,
    size="expertise.image_size",
    gabor="expertise.gabor",
    data=datasets.in_words,
)


use rule plot as plot_data with:
    input:
        index=SHEETS.needs(rules.describe_data.output.images),
        images=SHEETS.needs(IMAGES, datasets.every),
    output:
        **figures(SHEETS, "Expertise", "contact_sheet", "filter_bank"),
    log:
        SHEETS.log,
    localrule: True


for names, only_if in (("(?!filter)", bool), ("filter", front_ends.is_gabor)):
    EXPERTISE.publishes(
        "expertise/data", rules.describe_data, rules.plot_data, names=names, only_if=only_if
    )
