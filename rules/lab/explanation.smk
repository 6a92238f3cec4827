# What predicts a lab's choices and ratings, and whether a model does so beyond its rivals.
from operator import attrgetter

from perceptlab.planning.cases import each, when
from perceptlab.planning.cost import pictures
from perceptlab.planning.outputs import figures, tables
from perceptlab.planning.rules import label, needs, setting

PLAIN = {"choices": rules.analyse_choices, "ratings": rules.analyse_ratings}
PLAIN_FIGURES = {"choices": rules.plot_choices, "ratings": rules.plot_ratings}


use rule analyse as explain_responses with:
    input:
        trials=needs(rules.read_trials.output.trials),
        measures=needs(rules.rank_pictures.output.measures),
        ranking=needs(rules.rank_pictures.output.ranking),
        embedding=needs(rules.tabulate_embedding.output.embedding, when(pictures.has_network)),
        plain_claims=needs(lambda case: PLAIN[case["behaviour"]].output.claims),
    output:
        **tables(
            "work/cost/{behaviour}/explanation/tables/{key}",
            "predictors",
            "single_measures",
            "beyond",
            "claims",
        ),
    log:
        "logs/cost/{behaviour}/explanation/tables/{key}.log",
    localrule: True
    conda:
        "../../envs/images.yaml"
    params:
        module="lab.preference.behaviour.explanation",
        response=setting(pictures.responses_in_words),
        behaviour=label("behaviour"),
        seed=setting("seed"),
        confidence=setting("evidence.confidence"),
        data=setting(pictures.in_words),


use rule plot as plot_predictors with:
    input:
        prediction=needs(lambda case: PLAIN[case["behaviour"]].output.prediction),
        predictors=needs(rules.explain_responses.output.predictors),
    output:
        **figures(
            plan,
            "work/cost/{behaviour}/explanation/figures/{key}",
            "predictors",
            "effects",
            captions="lab/preference/behaviour",
        ),
    log:
        "logs/cost/{behaviour}/explanation/figures/{key}.log",
    localrule: True
    params:
        module="lab.preference.behaviour.predictors_figure",
        response=setting(pictures.responses_in_words),
        data=setting(pictures.in_words),


# A page shows the figures in this order. The plain claims are published among the others.
for behaviour in PLAIN:
    plan.targets["pictures"].publishes(
        f"cost/{behaviour}",
        rules.explain_responses,
        rules.plot_predictors,
        for_each=[each("behaviour", [behaviour])],
        only_if=attrgetter(f"config.cost.{behaviour}"),
    )
    plan.targets["pictures"].publishes(
        f"cost/{behaviour}",
        PLAIN[behaviour],
        PLAIN_FIGURES[behaviour],
        but=["claims"],
        only_if=attrgetter(f"config.cost.{behaviour}"),
    )
