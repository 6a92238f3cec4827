# How well the models predict the choices of the user's own animals.

CHOICES = analysis(
    "cost/choices/tables",
    "cost.choices.analysis",
    counts=pictures.choices,
    confidence="evidence.confidence",
)


use rule analyse as analyse_choices with:
    input:
        ranking=CHOICES.needs(rules.rank_pictures.output.ranking),
    output:
        **CHOICES.tables("pairs", "prediction", "claims"),
    log:
        CHOICES.log,
    localrule: True


CHOICES_FIGURE = drawing(
    "cost/choices/figures", "cost.choices.figure", data=lambda case: "your pictures and choices"
)


use rule plot as plot_choices with:
    input:
        pairs=CHOICES_FIGURE.needs(rules.analyse_choices.output.pairs),
        prediction=CHOICES_FIGURE.needs(rules.analyse_choices.output.prediction),
    output:
        **figures(CHOICES_FIGURE, "Cost", "choices"),
    log:
        CHOICES_FIGURE.log,
    localrule: True


COST.publishes(
    "cost/choices",
    rules.analyse_choices,
    rules.plot_choices,
    only_if=lambda case: case.config.cost.choices,
)
