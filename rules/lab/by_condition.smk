# A lab's choices and ratings in each of its conditions.
from functools import partial

from perceptlab.planning.cases import each
from perceptlab.planning.cost import pictures
from perceptlab.planning.outputs import figures, tables
from perceptlab.planning.rules import label, needs, setting


use rule analyse as contrast_responses with:
    input:
        trials=needs(rules.read_trials.output.trials),
        measures=needs(rules.rank_pictures.output.measures),
    output:
        **tables("work/cost/{behaviour}/by_condition/tables/{key}", "by_condition", "contrasts"),
    log:
        "logs/cost/{behaviour}/by_condition/tables/{key}.log",
    localrule: True
    params:
        module="lab.preference.behaviour.by_condition",
        behaviour=label("behaviour"),
        confidence=setting("evidence.confidence"),


use rule plot as plot_response_conditions with:
    input:
        by_condition=needs(rules.contrast_responses.output.by_condition),
        contrasts=needs(rules.contrast_responses.output.contrasts),
    output:
        **figures(
            plan,
            "work/cost/{behaviour}/by_condition/figures/{key}",
            "by_condition",
            captions="lab/preference/behaviour",
        ),
    log:
        "logs/cost/{behaviour}/by_condition/figures/{key}.log",
    localrule: True
    params:
        module="lab.preference.behaviour.by_condition_figure",
        behaviour=label("behaviour"),
        data=setting(pictures.in_words),


for behaviour in ("choices", "ratings"):
    plan.targets["pictures"].publishes(
        f"cost/{behaviour}",
        rules.contrast_responses,
        rules.plot_response_conditions,
        for_each=[each("behaviour", [behaviour])],
        only_if=partial(pictures.has_responses_by_condition, behaviour=behaviour),
    )
