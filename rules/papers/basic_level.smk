# The basic-level control: Experiment 1's subjects learn each object, or only its category.
# It reads TESTED of models/pca.smk.
from perceptlab.planning.expertise import cohorts, datasets, population, wording
from perceptlab.planning.outputs import figures, tables
from perceptlab.planning.rules import needs, setting


use rule train_population as train_population_basic with:
    output:
        networks="work/follow_ups/basic_level/population/{batch}/{key}/networks.npz",
        scores="work/follow_ups/basic_level/population/{batch}/{key}/scores.npz",
    log:
        "logs/follow_ups/basic_level/population/{batch}/{key}.log",
    params:
        run=setting(population.moderation_unsaved),
        level="basic",


use rule analyse as judge_basic_level with:
    input:
        subordinate=needs(
            rules.train_population.output.scores, cohorts.for_basic_level, population.batches
        ),
        basic=needs(
            rules.train_population_basic.output.scores, cohorts.for_basic_level, population.batches
        ),
    output:
        claims="work/follow_ups/basic_level/claims/{key}/claims.csv",
    log:
        "logs/follow_ups/basic_level/claims/{key}.log",
    localrule: True
    params:
        module="papers.expertise.basic_level.claims",
        seed=setting("seed"),
        experience=setting(population.rated_experience),
        scoring=setting("expertise.scoring"),
        confidence=setting("evidence.confidence"),
        limits=setting("evidence.instrument"),
        data=setting(wording.population),


use rule train as train_basic_level with:
    output:
        networks="work/follow_ups/basic_level/networks/{batch}/{key}/networks.npz",
    log:
        "logs/follow_ups/basic_level/networks/{batch}/{key}.log",
    params:
        level="basic",


use rule classify as classify_basic_level with:
    input:
        networks=needs(rules.train_basic_level.output.networks),
        categories=needs(TESTED, datasets.every),
    output:
        scores="work/follow_ups/basic_level/scores/{batch}/{key}/scores.csv",
    log:
        "logs/follow_ups/basic_level/scores/{batch}/{key}.log",
    params:
        level="basic",


use rule analyse as analyse_basic_level with:
    input:
        subordinate=needs(rules.classify.output.scores, cohorts.for_basic_level, cohorts.batches),
        basic=needs(
            rules.classify_basic_level.output.scores, cohorts.for_basic_level, cohorts.batches
        ),
    output:
        **tables("work/follow_ups/basic_level/tables/{key}", "subjects", "regression"),
    log:
        "logs/follow_ups/basic_level/tables/{key}.log",
    localrule: True
    params:
        module="papers.expertise.basic_level.analysis",
        scoring=setting("expertise.scoring"),
        edges=setting("expertise.moderation.group_edges"),
        confidence=setting("evidence.confidence"),
        data=setting(wording.cohort),


use rule plot as plot_basic_level with:
    input:
        subjects=needs(rules.analyse_basic_level.output.subjects),
        regression=needs(rules.analyse_basic_level.output.regression),
    output:
        **figures(
            plan,
            "work/follow_ups/basic_level/figures/{key}",
            "basic_level",
            captions="papers/expertise/basic_level",
        ),
    log:
        "logs/follow_ups/basic_level/figures/{key}.log",
    localrule: True
    params:
        module="papers.expertise.basic_level.figure",
        edges=setting("expertise.moderation.group_edges"),
        data=setting(wording.cohort),


plan.targets["follow_ups"].publishes(
    "follow_ups/basic_level",
    rules.judge_basic_level,
    rules.analyse_basic_level,
    rules.plot_basic_level,
)
