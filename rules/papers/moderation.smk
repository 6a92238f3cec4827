# Experiment 1, and the paper's Figure 2.
from perceptlab.planning.cases import when
from perceptlab.planning.expertise import cohorts, datasets, population, wording
from perceptlab.planning.outputs import figures, tables
from perceptlab.planning.rules import needs, setting


# The claims are judged on the population.
use rule analyse as judge_moderation with:
    input:
        population=needs(rules.train_population.output.scores, population.batches),
    output:
        **tables("work/expertise/moderation/claims/{key}", "population", "claims", "outcomes"),
    log:
        "logs/expertise/moderation/claims/{key}.log",
    localrule: True
    params:
        module="papers.expertise.moderation.claims",
        seed=setting("seed"),
        experience=setting(population.rated_experience),
        cohort_size=setting(cohorts.size),
        scoring=setting("expertise.scoring"),
        stand_ins=setting(datasets.stand_ins),
        r2_margin=setting("evidence.r2_margin"),
        confidence=setting("evidence.confidence"),
        limits=setting("evidence.instrument"),
        user_names=setting(wording.dataset_names),
        data=setting(wording.population),


# One cohort, as in the paper.
use rule analyse as analyse_moderation with:
    input:
        scores=needs(rules.classify.output.scores, cohorts.batches),
    output:
        **tables(
            "work/expertise/moderation/tables/{key}",
            "subjects",
            "regression",
            "cohort_claims",
            "category_scores",
            "category_regression",
        ),
    log:
        "logs/expertise/moderation/tables/{key}.log",
    localrule: True
    params:
        module="papers.expertise.moderation.analysis",
        scoring=setting("expertise.scoring"),
        edges=setting("expertise.moderation.group_edges"),
        participant_columns=setting(cohorts.other_columns),
        confidence=setting("evidence.confidence"),
        data=setting(wording.cohort),


use rule plot as plot_moderation with:
    input:
        subjects=needs(rules.analyse_moderation.output.subjects),
        regression=needs(rules.analyse_moderation.output.regression),
        category_regression=needs(rules.analyse_moderation.output.category_regression),
        population=needs(rules.judge_moderation.output.population),
        participants=needs(
            rules.analyse_people.output.people, when(cohorts.has_scores_and_experience)
        ),
        participant_regression=needs(
            rules.analyse_people.output.people_regression, when(cohorts.has_scores_and_experience)
        ),
        participants_by_category=needs(
            rules.analyse_people.output.people_category_regression,
            when(cohorts.has_scores_and_experience),
        ),
    output:
        **figures(
            plan,
            "work/expertise/moderation/figures/{key}",
            "moderation",
            "by_category",
            captions="papers/expertise/moderation",
        ),
    log:
        "logs/expertise/moderation/figures/{key}.log",
    localrule: True
    params:
        module="papers.expertise.moderation.figure",
        edges=setting("expertise.moderation.group_edges"),
        stand_ins=setting(datasets.stand_ins),
        data=setting(wording.cohort),


# The cohort's scores serve a lab's own study too.
COHORT_SCORES = ["subjects", "category_scores"]
plan.targets["recognition"].publishes(
    "expertise/moderation", rules.analyse_moderation, only=COHORT_SCORES
)
plan.targets["recognition"].publishes(
    "expertise/moderation", rules.analyse_people, only_if=cohorts.has_object_scores
)
plan.targets["expertise"].publishes(
    "expertise/moderation",
    rules.judge_moderation,
    rules.analyse_moderation,
    rules.plot_moderation,
    but=COHORT_SCORES,
)
