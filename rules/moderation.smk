# Experiment 1, and the paper's Figure 2.

CLAIMS_1 = judging(
    "expertise/moderation/claims",
    "papers.expertise.moderation.claims",
    experience=population.rated,
    subjects=cohorts.count,
    scoring="expertise.scoring",
    stand_ins=datasets.stand_ins,
    r2_margin="evidence.r2_margin",
    seed="seed",
)


use rule analyse as judge_moderation with:
    input:
        population=CLAIMS_1.needs(rules.train_population.output.scores, population.batches),
    output:
        **CLAIMS_1.tables("population", "claims", "outcomes"),
    log:
        CLAIMS_1.log,
    localrule: True


MODERATION = analysis(
    "expertise/moderation/tables",
    "papers.expertise.moderation.analysis",
    scoring="expertise.scoring",
    edges="expertise.moderation.group_edges",
    confidence="evidence.confidence",
    data=cohorts.in_words,
    others=cohorts.other_columns,
)


use rule analyse as analyse_moderation with:
    input:
        scores=MODERATION.needs(rules.classify.output.scores, cohorts.batches()),
    output:
        **MODERATION.tables("subjects", "regression", "cohort_claims"),
        **MODERATION.tables("category_scores", "category_regression"),
    log:
        MODERATION.log,
    localrule: True


PEOPLE = analysis(
    "expertise/moderation/people",
    "lab.recognition.participant_scores",
    participants=cohorts.participants,
    limits="evidence.instrument",
    edges="expertise.moderation.group_edges",
    confidence="evidence.confidence",
)


use rule analyse as analyse_people with:
    output:
        **PEOPLE.tables("people", "people_regression", "people_claims"),
        **PEOPLE.tables("people_category_scores", "people_category_regression"),
    log:
        PEOPLE.log,
    localrule: True


FIGURE_2 = drawing(
    "expertise/moderation/figures",
    "papers.expertise.moderation.figure",
    edges="expertise.moderation.group_edges",
    stand_ins=datasets.stand_ins,
    data=cohorts.in_words,
)
WITH_PEOPLE = when(cohorts.has_own_scores)


use rule plot as plot_moderation with:
    input:
        subjects=FIGURE_2.needs(rules.analyse_moderation.output.subjects),
        regression=FIGURE_2.needs(rules.analyse_moderation.output.regression),
        category_regression=FIGURE_2.needs(rules.analyse_moderation.output.category_regression),
        population=FIGURE_2.needs(rules.judge_moderation.output.population),
        people=FIGURE_2.needs(rules.analyse_people.output.people, WITH_PEOPLE),
        people_regression=FIGURE_2.needs(rules.analyse_people.output.people_regression, WITH_PEOPLE),
        people_by_category=FIGURE_2.needs(
            rules.analyse_people.output.people_category_regression, WITH_PEOPLE
        ),
    output:
        **figures(FIGURE_2, "Expertise", "moderation", "by_category"),
    log:
        FIGURE_2.log,
    localrule: True


EXPERTISE.publishes(
    "expertise/moderation", rules.judge_moderation, rules.analyse_moderation, rules.plot_moderation
)
EXPERTISE.publishes("expertise/moderation", rules.analyse_people, only_if=cohorts.has_own_scores)
