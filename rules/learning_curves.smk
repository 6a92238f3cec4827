# Test accuracy after each epoch.

CURVES = stage(
    "expertise/learning_curves/tables",
    "train_curves",
    seed="seed",
    network="expertise.network",
    design="expertise.learning_curves",
)


rule train_curves:
    """Train a few networks of each size, and test them after every epoch."""
    input:
        categories=CURVES.needs(TESTED, datasets.every),
    output:
        **CURVES.tables("curves"),
    log:
        CURVES.log,
    conda:
        "../envs/models.yaml"
    resources:
        **plan.resources(),
    params:
        orders=plan.orders,
    script:
        "../scripts/train_curves.py"


CURVES_FIGURE = drawing(
    "expertise/learning_curves/figures",
    "papers.expertise.learning_curves.figure",
    scoring="expertise.scoring",
    data=datasets.as_tested,
)


use rule plot as plot_curves with:
    input:
        curves=CURVES_FIGURE.needs(rules.train_curves.output.curves),
    output:
        **figures(CURVES_FIGURE, "Expertise", "learning_curves"),
    log:
        CURVES_FIGURE.log,
    localrule: True


EXPERTISE.publishes("expertise/learning_curves", rules.train_curves, rules.plot_curves)
