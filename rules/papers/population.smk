# Many draws of classes and splits, on which every claim about the model is judged.
# It reads INDEX of models/datasets.smk, and VECTORS of models/front_ends.smk.
from perceptlab.planning.expertise import (
    conditions,
    datasets,
    demands,
    front_ends,
    population,
    wording,
)
from perceptlab.planning.outputs import figures
from perceptlab.planning.rules import CHECKS_INPUT, needs, resources, setting


rule pca_draws:
    """Split every data set many times, and fit each draw's PCA to its training images."""
    input:
        vectors=needs(VECTORS, datasets.every),
        index=needs(INDEX, datasets.every),
    output:
        draws="work/expertise/population/draws/{key}/draws.npz",
    log:
        "logs/expertise/population/draws/{key}.log",
    priority: CHECKS_INPUT
    conda:
        "../../envs/models.yaml"
    resources:
        **resources(plan, demands.all_draws),
    params:
        seed=setting("seed"),
        names=setting(datasets.names),
        sample=setting(population.sample),
        pca=setting("expertise.pca"),
        input_count=setting(front_ends.network_inputs),
        draws=setting("expertise.population.draws"),
    script:
        "../../scripts/pca_draws.py"


rule train_population:
    """Train a batch of networks over Experiment 1's abilities, testing them after every epoch."""
    input:
        draws=needs(rules.pca_draws.output.draws),
        vectors=needs(VECTORS, datasets.every),
        index=needs(INDEX, datasets.every),
        tested=needs(VECTORS, datasets.every, conditions.headline),
        tested_index=needs(INDEX, datasets.every, conditions.headline),
    output:
        networks="work/expertise/population/moderation/{batch}/{key}/networks.npz",
        scores="work/expertise/population/moderation/{batch}/{key}/scores.npz",
    log:
        "logs/expertise/population/moderation/{batch}/{key}.log",
    conda:
        "../../envs/models.yaml"
    resources:
        **resources(plan, demands.population_batch),
    params:
        seed=setting("seed"),
        names=setting(datasets.names),
        scaling=setting("expertise.pca.scaling"),
        control=setting("expertise.population.control"),
        network=setting("expertise.network"),
        run=setting(population.moderation),
        level="subordinate",
        tested_names=setting(conditions.names_under_headline),
    script:
        "../../scripts/train_population.py"


# The same over Experiment 2's abilities.
use rule train_population as train_population_single with:
    output:
        networks="work/expertise/population/single_category/{batch}/{key}/networks.npz",
        scores="work/expertise/population/single_category/{batch}/{key}/scores.npz",
    log:
        "logs/expertise/population/single_category/{batch}/{key}.log",
    params:
        run=setting(population.single_category),


use rule analyse as analyse_population with:
    input:
        moderation=needs(rules.train_population.output.scores, population.batches),
        single_category=needs(rules.train_population_single.output.scores, population.batches),
    output:
        curve="work/expertise/population/tables/{key}/curve.csv",
    log:
        "logs/expertise/population/tables/{key}.log",
    localrule: True
    params:
        module="papers.expertise.population.analysis",
        rated=setting(population.rated_experience),
        listed=setting(population.listed_experience),
        scoring=setting("expertise.scoring"),
        confidence=setting("evidence.confidence"),
        data=setting(wording.population),


use rule plot as plot_population with:
    input:
        curve=needs(rules.analyse_population.output.curve),
    output:
        **figures(
            plan,
            "work/expertise/population/figures/{key}",
            "population",
            captions="papers/expertise/population",
        ),
    log:
        "logs/expertise/population/figures/{key}.log",
    localrule: True
    params:
        module="papers.expertise.population.figure",
        data=setting(wording.population),


plan.targets["expertise"].publishes(
    "expertise/population", rules.analyse_population, rules.plot_population
)
