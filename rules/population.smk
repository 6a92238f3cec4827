# Many draws of classes and splits, on which every claim about the model is judged.

DRAWS = stage(
    "expertise/population/draws",
    "pca_draws",
    seed="seed",
    names=datasets.names,
    sample=population.sample,
    pca="expertise.pca",
    inputs=front_ends.inputs,
    draws="expertise.population.draws",
    demand=population.drawing_demand,
)


rule pca_draws:
    """Split every data set many times, and fit each draw's PCA to its training images."""
    input:
        vectors=DRAWS.needs(VECTORS, datasets.every),
        index=DRAWS.needs(INDEX, datasets.every),
    output:
        draws=DRAWS / "draws.npz",
    log:
        DRAWS.log,
    priority: CHECKS_INPUT
    conda:
        "../envs/models.yaml"
    resources:
        **plan.resources(),
    params:
        orders=plan.orders,
    script:
        "../scripts/pca_draws.py"


UNDER_HEADLINE = datasets.every, conditions.headline
POPULATION_1 = populating("expertise/population/moderation/{batch}", population.moderation)


rule train_population:
    """Train a batch of networks over Experiment 1's abilities, testing them after every epoch."""
    input:
        draws=POPULATION_1.needs(rules.pca_draws.output.draws),
        vectors=POPULATION_1.needs(VECTORS, datasets.every),
        index=POPULATION_1.needs(INDEX, datasets.every),
        tested=POPULATION_1.needs(VECTORS, *UNDER_HEADLINE),
        tested_index=POPULATION_1.needs(INDEX, *UNDER_HEADLINE),
    output:
        networks=POPULATION_1 / "networks.npz",
        scores=POPULATION_1 / "scores.npz",
    log:
        POPULATION_1.log,
    conda:
        "../envs/models.yaml"
    resources:
        **plan.resources(),
    params:
        orders=plan.orders,
    script:
        "../scripts/train_population.py"


POPULATION_2 = populating(
    "expertise/population/single_category/{batch}", population.single_category
)


use rule train_population as train_population_single with:
    input:
        draws=POPULATION_2.needs(rules.pca_draws.output.draws),
        vectors=POPULATION_2.needs(VECTORS, datasets.every),
        index=POPULATION_2.needs(INDEX, datasets.every),
        tested=POPULATION_2.needs(VECTORS, *UNDER_HEADLINE),
        tested_index=POPULATION_2.needs(INDEX, *UNDER_HEADLINE),
    output:
        networks=POPULATION_2 / "networks.npz",
        scores=POPULATION_2 / "scores.npz",
    log:
        POPULATION_2.log,


CURVE = analysis(
    "expertise/population/tables",
    "papers.expertise.population.analysis",
    rated=population.rated,
    listed=population.listed,
    scoring="expertise.scoring",
    confidence="evidence.confidence",
    data=population.in_words,
)


use rule analyse as analyse_population with:
    input:
        moderation=CURVE.needs(rules.train_population.output.scores, population.batches),
        single_category=CURVE.needs(rules.train_population_single.output.scores, population.batches),
    output:
        **CURVE.tables("curve"),
    log:
        CURVE.log,
    localrule: True


CURVE_FIGURE = drawing(
    "expertise/population/figures", "papers.expertise.population.figure", data=population.in_words
)


use rule plot as plot_population with:
    input:
        curve=CURVE_FIGURE.needs(rules.analyse_population.output.curve),
    output:
        **figures(CURVE_FIGURE, "Expertise", "population"),
    log:
        CURVE_FIGURE.log,
    localrule: True


EXPERTISE.publishes("expertise/population", rules.analyse_population, rules.plot_population)
