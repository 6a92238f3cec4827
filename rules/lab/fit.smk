# How well each participant's network predicts their own object scores, and gives back their CFMT.
from perceptlab.planning.expertise import cohorts, wording
from perceptlab.planning.outputs import figures, tables
from perceptlab.planning.rules import needs, setting


use rule analyse as analyse_fit with:
    input:
        participants=needs(rules.analyse_people.output.people_category_scores),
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


use rule analyse as analyse_face_scores with:
    input:
        subjects=needs(rules.analyse_moderation.output.subjects),
    output:
        **tables("work/expertise/fit/face_tables/{key}", "by_cfmt"),
    log:
        "logs/expertise/fit/face_tables/{key}.log",
    localrule: True
    params:
        module="lab.recognition.fit.faces",
        confidence=setting("evidence.confidence"),


use rule plot as plot_face_scores with:
    input:
        subjects=needs(rules.analyse_moderation.output.subjects),
        by_cfmt=needs(rules.analyse_face_scores.output.by_cfmt),
    output:
        **figures(
            plan,
            "work/expertise/fit/face_figures/{key}",
            "face_scores",
            captions="lab/recognition/fit",
        ),
    log:
        "logs/expertise/fit/face_figures/{key}.log",
    localrule: True
    params:
        module="lab.recognition.fit.faces_figure",
        data=setting(wording.cohort),


plan.targets["recognition"].publishes(
    "expertise/fit/faces",
    rules.analyse_face_scores,
    rules.plot_face_scores,
    only_if=cohorts.participants,
)
plan.targets["recognition"].publishes(
    "expertise/fit", rules.analyse_fit, rules.plot_fit, only_if=cohorts.has_object_scores
)
