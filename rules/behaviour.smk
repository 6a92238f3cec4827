# How well the models and the measures predict the user's own choices and ratings.

TRIALS = stage(
    "cost/trials/{behaviour}",
    "read_trials",
    behaviour=lambda case: case["behaviour"],
    table=pictures.trials,
    names=lambda case: list(pictures.checksums(case)),
    columns="cost.columns",
)


rule read_trials:
    """Read a table of choices or ratings, and find the pictures that it names."""
    output:
        **TRIALS.tables("trials", "notes"),
    log:
        TRIALS.log,
    priority: CHECKS_INPUT
    localrule: True
    conda:
        "../envs/images.yaml"
    params:
        orders=plan.orders,
    script:
        "../scripts/read_trials.py"


PREDICTING = dict(confidence="evidence.confidence", seed="seed", data=pictures.in_words)
CHOICES = analysis("cost/choices/tables", "lab.preference.behaviour.choices", **PREDICTING)


use rule analyse as analyse_choices with:
    input:
        trials=CHOICES.needs(rules.read_trials.output.trials, each("behaviour", ["choices"])),
        measures=CHOICES.needs(rules.rank_pictures.output.measures),
    output:
        **CHOICES.tables("pairs", "prediction", "beyond", "claims"),
    log:
        CHOICES.log,
    localrule: True


CHOICES_FIGURE = drawing(
    "cost/choices/figures", "lab.preference.behaviour.choices_figure", data=pictures.in_words
)


use rule plot as plot_choices with:
    input:
        pairs=CHOICES_FIGURE.needs(rules.analyse_choices.output.pairs),
        prediction=CHOICES_FIGURE.needs(rules.analyse_choices.output.prediction),
        beyond=CHOICES_FIGURE.needs(rules.analyse_choices.output.beyond),
    output:
        **figures(CHOICES_FIGURE, "Cost", "choices", "predictors"),
    log:
        CHOICES_FIGURE.log,
    localrule: True


PICTURES.publishes(
    "cost/choices",
    rules.analyse_choices,
    rules.plot_choices,
    only_if=lambda case: case.config.cost.choices,
)

RATINGS = analysis("cost/ratings/tables", "lab.preference.behaviour.ratings", **PREDICTING)


use rule analyse as analyse_ratings with:
    input:
        trials=RATINGS.needs(rules.read_trials.output.trials, each("behaviour", ["ratings"])),
        measures=RATINGS.needs(rules.rank_pictures.output.measures),
    output:
        **RATINGS.tables("pictures", "prediction", "beyond", "claims"),
    log:
        RATINGS.log,
    localrule: True


RATINGS_FIGURE = drawing(
    "cost/ratings/figures", "lab.preference.behaviour.ratings_figure", data=pictures.in_words
)


use rule plot as plot_ratings with:
    input:
        pictures=RATINGS_FIGURE.needs(rules.analyse_ratings.output.pictures),
        prediction=RATINGS_FIGURE.needs(rules.analyse_ratings.output.prediction),
        beyond=RATINGS_FIGURE.needs(rules.analyse_ratings.output.beyond),
    output:
        **figures(RATINGS_FIGURE, "Cost", "ratings", "predictors"),
    log:
        RATINGS_FIGURE.log,
    localrule: True


PICTURES.publishes(
    "cost/ratings",
    rules.analyse_ratings,
    rules.plot_ratings,
    only_if=lambda case: case.config.cost.ratings,
)
