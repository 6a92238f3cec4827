# How well each participant's network predicts their own object scores.

FIT = analysis(
    "expertise/fit/tables",
    "lab.recognition.fit.analysis",
    confidence="evidence.confidence",
    data=cohorts.in_words,
)


use rule analyse as analyse_fit with:
    input:
        people=FIT.needs(rules.analyse_people.output.people_category_scores),
        subjects=FIT.needs(rules.analyse_moderation.output.subjects),
        category_scores=FIT.needs(rules.analyse_moderation.output.category_scores),
    output:
        **FIT.tables("fit", "predictions", "claims"),
    log:
        FIT.log,
    localrule: True


FIT_FIGURE = drawing("expertise/fit/figures", "lab.recognition.fit.figure", data=cohorts.in_words)


use rule plot as plot_fit with:
    input:
        fit=FIT_FIGURE.needs(rules.analyse_fit.output.fit),
        predictions=FIT_FIGURE.needs(rules.analyse_fit.output.predictions),
    output:
        **figures(FIT_FIGURE, "Expertise", "predictors"),
    log:
        FIT_FIGURE.log,
    localrule: True


EXPERTISE.publishes(
    "expertise/fit", rules.analyse_fit, rules.plot_fit, only_if=cohorts.has_own_scores
)
