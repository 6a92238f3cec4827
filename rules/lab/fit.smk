# How well each participant's network predicts their own object scores.
from perceptlab.planning.expertise import cohorts, wording
from perceptlab.planning.outputs import figures, tables
from perceptlab.planning.rules import needs, setting


use rule analyse as analyse_fit with:
    input:
        participants=needs(rules.analyse_people.output.people_category_scores),
        subjects=needs(rules.analyse_moderation.output.subjects),
        category_scores=needs(rules.analyse_moderation.output.category_scores),
    output:
        **tables("work/expertise/fit/tables/{key}", "fit", "predictions", "claims"),
    log:
        "logs/expertise/fit/tables/{key}.log",
    localrule: True
    params:
        module="lab.recognition.fit.analysis",
        confidence=setting("evidence.confidence"),
        user_names=setting(wording.dataset_names),
        data=setting(wording.cohort),


use rule plot as plot_fit with:
    input:
        fit=needs(rules.analyse_fit.output.fit),
        predictions=needs(rules.analyse_fit.output.predictions),
    output:
        **figures(
            plan, "work/expertise/fit/figures/{key}", "predictors", captions="lab/recognition/fit"
        ),
    log:
        "logs/expertise/fit/figures/{key}.log",
    localrule: True
    params:
        module="lab.recognition.fit.figure",
        data=setting(wording.cohort),


plan.targets["recognition"].publishes(
    "expertise/fit", rules.analyse_fit, rules.plot_fit, only_if=cohorts.has_object_scores
)
