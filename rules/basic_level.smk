# The basic-level control: Experiment 1's subjects learn each object, or only its category.

# Telling categories apart needs the pooled PCA, so both arms use it.
POOLED = under({"expertise.pca.fit": "pooled"}), cohorts.trained_as("basic_level")

BASIC = populating(
    "follow_ups/basic_level/population/{batch}",
    lambda case: population.moderation(case).model_copy(update={"saved_epochs": []}),
    level=lambda case: "basic",
)


use rule train_population as train_population_basic with:
    input:
        draws=BASIC.needs(rules.pca_draws.output.draws),
        vectors=BASIC.needs(VECTORS, datasets.every),
        index=BASIC.needs(INDEX, datasets.every),
        tested=BASIC.needs(VECTORS, *UNDER_HEADLINE),
        tested_index=BASIC.needs(INDEX, *UNDER_HEADLINE),
    output:
        networks=BASIC / "networks.npz",
        scores=BASIC / "scores.npz",
    log:
        BASIC.log,


LEVELS = judging(
    "follow_ups/basic_level/claims",
    "papers.expertise.basic_level.claims",
    experience=population.rated,
    scoring="expertise.scoring",
    seed="seed",
)


use rule analyse as judge_basic_level with:
    input:
        subordinate=LEVELS.needs(rules.train_population.output.scores, *POOLED, population.batches),
        basic=LEVELS.needs(rules.train_population_basic.output.scores, *POOLED, population.batches),
    output:
        **LEVELS.tables("claims"),
    log:
        LEVELS.log,
    localrule: True


TRAIN_BASIC = training("follow_ups/basic_level/networks/{batch}", level=lambda case: "basic")


use rule train as train_basic_level with:
    input:
        categories=TRAIN_BASIC.needs(rules.pca.output.category, datasets.every),
    output:
        networks=TRAIN_BASIC / "networks.npz",
    log:
        TRAIN_BASIC.log,


CLASSIFY_BASIC = classifying("follow_ups/basic_level/scores/{batch}", level=lambda case: "basic")


use rule classify as classify_basic_level with:
    input:
        networks=CLASSIFY_BASIC.needs(rules.train_basic_level.output.networks),
        categories=CLASSIFY_BASIC.needs(TESTED, datasets.every),
    output:
        scores=CLASSIFY_BASIC / "scores.csv",
    log:
        CLASSIFY_BASIC.log,


ARMS = analysis(
    "follow_ups/basic_level/tables",
    "papers.expertise.basic_level.analysis",
    scoring="expertise.scoring",
    edges="expertise.moderation.group_edges",
    confidence="evidence.confidence",
    data=cohorts.in_words,
)


use rule analyse as analyse_basic_level with:
    input:
        subordinate=ARMS.needs(rules.classify.output.scores, *POOLED, cohorts.batches()),
        basic=ARMS.needs(rules.classify_basic_level.output.scores, *POOLED, cohorts.batches()),
    output:
        **ARMS.tables("subjects", "regression"),
    log:
        ARMS.log,
    localrule: True


ARMS_FIGURE = drawing(
    "follow_ups/basic_level/figures",
    "papers.expertise.basic_level.figure",
    edges="expertise.moderation.group_edges",
    data=cohorts.in_words,
)


use rule plot as plot_basic_level with:
    input:
        subjects=ARMS_FIGURE.needs(rules.analyse_basic_level.output.subjects),
        regression=ARMS_FIGURE.needs(rules.analyse_basic_level.output.regression),
    output:
        **figures(ARMS_FIGURE, "Follow-ups", "basic_level"),
    log:
        ARMS_FIGURE.log,
    localrule: True


FOLLOW_UPS.publishes(
    "follow_ups/basic_level",
    rules.judge_basic_level,
    rules.analyse_basic_level,
    rules.plot_basic_level,
)
