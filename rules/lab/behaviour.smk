# How well the models and the measures predict a lab's choices and ratings.
from perceptlab.planning.cases import each
from perceptlab.planning.cost import pictures
from perceptlab.planning.outputs import figures, tables
from perceptlab.planning.rules import CHECKS_INPUT, label, needs, setting


rule read_trials:
    """Read a table of choices or ratings, and find the pictures that it names."""
    output:
        **tables("work/cost/trials/{behaviour}/{key}", "trials", "notes"),
    log:
        "logs/cost/trials/{behaviour}/{key}.log",
    priority: CHECKS_INPUT
    localrule: True
    conda:
        "../../envs/images.yaml"
    params:
        behaviour=label("behaviour"),
        table=setting(pictures.trial_table),
        names=setting(pictures.names),
        aliases=setting(pictures.aliases),
        ids=setting(pictures.ids),
        columns=setting("cost.columns"),
    script:
        "../../scripts/read_trials.py"


use rule analyse as analyse_choices with:
    input:
        trials=needs(rules.read_trials.output.trials, each("behaviour", ["choices"])),
        measures=needs(rules.rank_pictures.output.measures),
    output:
        **tables("work/cost/choices/tables/{key}", "pairs", "sides", "prediction", "claims"),
    log:
        "logs/cost/choices/tables/{key}.log",
    localrule: True
    params:
        module="lab.preference.behaviour.choices",
        confidence=setting("evidence.confidence"),
        data=setting(pictures.in_words),


use rule plot as plot_choices with:
    input:
        pairs=needs(rules.analyse_choices.output.pairs),
        prediction=needs(rules.analyse_choices.output.prediction),
    output:
        **figures(
            plan,
            "work/cost/choices/figures/{key}",
            "choices",
            captions="lab/preference/behaviour",
        ),
    log:
        "logs/cost/choices/figures/{key}.log",
    localrule: True
    params:
        module="lab.preference.behaviour.choices_figure",
        data=setting(pictures.in_words),


use rule analyse as analyse_ratings with:
    input:
        trials=needs(rules.read_trials.output.trials, each("behaviour", ["ratings"])),
        measures=needs(rules.rank_pictures.output.measures),
    output:
        **tables("work/cost/ratings/tables/{key}", "pictures", "prediction", "claims"),
    log:
        "logs/cost/ratings/tables/{key}.log",
    localrule: True
    params:
        module="lab.preference.behaviour.ratings",
        response=setting(pictures.ratings_in_words),
        confidence=setting("evidence.confidence"),
        data=setting(pictures.in_words),


use rule plot as plot_ratings with:
    input:
        pictures=needs(rules.analyse_ratings.output.pictures),
        prediction=needs(rules.analyse_ratings.output.prediction),
    output:
        **figures(
            plan,
            "work/cost/ratings/figures/{key}",
            "ratings",
            captions="lab/preference/behaviour",
        ),
    log:
        "logs/cost/ratings/figures/{key}.log",
    localrule: True
    params:
        module="lab.preference.behaviour.ratings_figure",
        response=setting(pictures.ratings_in_words),
        data=setting(pictures.in_words),
