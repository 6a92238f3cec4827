# A memory test like the CFMT and the VET, taken by Experiment 1's saved networks.

RECALL_ALL = on_draws(
    "follow_ups/memory/population/{batch}",
    "take_memory_test_population",
    memory="expertise.memory",
    pictured=datasets.pictured,
)


rule take_memory_test_population:
    """Draw memory tests for each draw, and give them to a batch of its saved networks."""
    input:
        networks=RECALL_ALL.needs(
            rules.train_population.output.networks, cohorts.trained_as("memory")
        ),
        draws=RECALL_ALL.needs(rules.pca_draws.output.draws),
        vectors=RECALL_ALL.needs(VECTORS, datasets.every),
        index=RECALL_ALL.needs(INDEX, datasets.every),
        noisy=RECALL_ALL.needs(VECTORS, datasets.every, conditions.with_memory_noise),
    output:
        scores=RECALL_ALL / "scores.npz",
    log:
        RECALL_ALL.log,
    conda:
        "../envs/models.yaml"
    resources:
        **plan.resources(),
    params:
        orders=plan.orders,
    script:
        "../scripts/take_memory_test_population.py"


REMEMBERED = judging(
    "follow_ups/memory/claims",
    "papers.expertise.memory.claims",
    experience=population.rated,
    seed="seed",
    data=conditions.untouched(population.in_words),
)


use rule analyse as judge_memory with:
    input:
        population=REMEMBERED.needs(
            rules.take_memory_test_population.output.scores, population.batches
        ),
    output:
        **REMEMBERED.tables("claims"),
    log:
        REMEMBERED.log,
    localrule: True


TESTS = stage(
    "follow_ups/memory/tests/{dataset}",
    "design_memory_test",
    seed="seed",
    memory="expertise.memory",
    scaling="expertise.pca.scaling",
)


rule design_memory_test:
    """Draw one category's memory test."""
    input:
        category=TESTS.needs(rules.pca.output.category),
        projection=TESTS.needs(rules.pca.output.projection),
        noisy=TESTS.needs(VECTORS, conditions.with_memory_noise),
    output:
        test=TESTS / "test.npz",
        trials=TESTS / "trials.csv",
    log:
        TESTS.log,
    localrule: True
    conda:
        "../envs/models.yaml"
    params:
        orders=plan.orders,
    script:
        "../scripts/design_memory_test.py"


RECALL = stage("follow_ups/memory/scores/{batch}", "take_memory_test", demand=cohorts.demand)


rule take_memory_test:
    """Give a batch of saved networks the memory tests."""
    input:
        networks=RECALL.needs(rules.train.output.networks, cohorts.trained_as("memory")),
        categories=RECALL.needs(rules.pca.output.category, datasets.every),
        tests=RECALL.needs(rules.design_memory_test.output.test, datasets.every),
    output:
        scores=RECALL / "scores.csv",
    log:
        RECALL.log,
    conda:
        "../envs/models.yaml"
    resources:
        **plan.resources(),
    params:
        orders=plan.orders,
    script:
        "../scripts/take_memory_test.py"


MEMORY = analysis(
    "follow_ups/memory/tables",
    "papers.expertise.memory.analysis",
    faces="expertise.faces",
    edges="expertise.moderation.group_edges",
    confidence="evidence.confidence",
    data=conditions.untouched(cohorts.in_words),
)


use rule analyse as analyse_memory with:
    input:
        scores=MEMORY.needs(rules.take_memory_test.output.scores, cohorts.batches()),
        trials=MEMORY.needs(rules.design_memory_test.output.trials, datasets.every),
    output:
        **MEMORY.tables("subjects", "regression", "reliability", "trials"),
    log:
        MEMORY.log,
    localrule: True


MEMORY_FIGURE = drawing(
    "follow_ups/memory/figures",
    "papers.expertise.memory.figure",
    edges="expertise.moderation.group_edges",
    data=conditions.untouched(cohorts.in_words),
)


use rule plot as plot_memory with:
    input:
        subjects=MEMORY_FIGURE.needs(rules.analyse_memory.output.subjects),
        regression=MEMORY_FIGURE.needs(rules.analyse_memory.output.regression),
        reliability=MEMORY_FIGURE.needs(rules.analyse_memory.output.reliability),
    output:
        **figures(MEMORY_FIGURE, "Follow-ups", "memory"),
    log:
        MEMORY_FIGURE.log,
    localrule: True


FOLLOW_UPS.publishes(
    "follow_ups/memory", rules.judge_memory, rules.analyse_memory, rules.plot_memory
)
