# A memory test like the CFMT and the VET, taken by Experiment 1's saved networks.
# It reads INDEX of models/datasets.smk, and VECTORS of models/front_ends.smk.
from perceptlab.planning.expertise import (
    cohorts,
    conditions,
    datasets,
    demands,
    population,
    wording,
)
from perceptlab.planning.outputs import figures, tables
from perceptlab.planning.rules import needs, resources, setting


rule take_memory_test_population:
    """Draw memory tests for each draw, and give them to a batch of its saved networks."""
    input:
        networks=needs(rules.train_population.output.networks, cohorts.for_memory_test),
        draws=needs(rules.pca_draws.output.draws),
        vectors=needs(VECTORS, datasets.every),
        index=needs(INDEX, datasets.every),
        noisy=needs(VECTORS, datasets.every, conditions.with_memory_noise),
    output:
        scores="work/follow_ups/memory/population/{batch}/{key}/scores.npz",
    log:
        "logs/follow_ups/memory/population/{batch}/{key}.log",
    conda:
        "../../envs/models.yaml"
    resources:
        **resources(plan, demands.population_batch),
    params:
        seed=setting("seed"),
        names=setting(datasets.names),
        scaling=setting("expertise.pca.scaling"),
        control=setting("expertise.population.control"),
        memory=setting("expertise.memory"),
        pictured=setting(datasets.names_with_images),
    script:
        "../../scripts/take_memory_test_population.py"


use rule analyse as judge_memory with:
    input:
        population=needs(rules.take_memory_test_population.output.scores, population.batches),
    output:
        claims="work/follow_ups/memory/claims/{key}/claims.csv",
    log:
        "logs/follow_ups/memory/claims/{key}.log",
    localrule: True
    params:
        module="papers.expertise.memory.claims",
        seed=setting("seed"),
        experience=setting(population.rated_experience),
        confidence=setting("evidence.confidence"),
        limits=setting("evidence.instrument"),
        data=setting(wording.population_without_headline),


rule design_memory_test:
    """Draw one category's memory test."""
    input:
        category=needs(rules.pca.output.category),
        projection=needs(rules.pca.output.projection),
        noisy=needs(VECTORS, conditions.with_memory_noise),
    output:
        test="work/follow_ups/memory/tests/{dataset}/{key}/test.npz",
        trials="work/follow_ups/memory/tests/{dataset}/{key}/trials.csv",
    log:
        "logs/follow_ups/memory/tests/{dataset}/{key}.log",
    localrule: True
    conda:
        "../../envs/models.yaml"
    params:
        seed=setting("seed"),
        memory=setting("expertise.memory"),
        scaling=setting("expertise.pca.scaling"),
    script:
        "../../scripts/design_memory_test.py"


rule take_memory_test:
    """Give a batch of saved networks the memory tests."""
    input:
        networks=needs(rules.train.output.networks, cohorts.for_memory_test),
        categories=needs(rules.pca.output.category, datasets.every),
        tests=needs(rules.design_memory_test.output.test, datasets.every),
    output:
        scores="work/follow_ups/memory/scores/{batch}/{key}/scores.csv",
    log:
        "logs/follow_ups/memory/scores/{batch}/{key}.log",
    conda:
        "../../envs/models.yaml"
    resources:
        **resources(plan, demands.cohort_batch),
    script:
        "../../scripts/take_memory_test.py"


use rule analyse as analyse_memory with:
    input:
        scores=needs(rules.take_memory_test.output.scores, cohorts.batches),
        trials=needs(rules.design_memory_test.output.trials, datasets.every),
    output:
        **tables(
            "work/follow_ups/memory/tables/{key}",
            "subjects",
            "regression",
            "reliability",
            "trials",
        ),
    log:
        "logs/follow_ups/memory/tables/{key}.log",
    localrule: True
    params:
        module="papers.expertise.memory.analysis",
        faces=setting("expertise.faces"),
        edges=setting("expertise.moderation.group_edges"),
        confidence=setting("evidence.confidence"),
        data=setting(wording.cohort_without_headline),


use rule plot as plot_memory with:
    input:
        subjects=needs(rules.analyse_memory.output.subjects),
        regression=needs(rules.analyse_memory.output.regression),
        reliability=needs(rules.analyse_memory.output.reliability),
    output:
        **figures(
            plan,
            "work/follow_ups/memory/figures/{key}",
            "memory",
            captions="papers/expertise/memory",
        ),
    log:
        "logs/follow_ups/memory/figures/{key}.log",
    localrule: True
    params:
        module="papers.expertise.memory.figure",
        edges=setting("expertise.moderation.group_edges"),
        data=setting(wording.cohort_without_headline),


plan.targets["follow_ups"].publishes(
    "follow_ups/memory", rules.judge_memory, rules.analyse_memory, rules.plot_memory
)
