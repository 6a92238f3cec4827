# The paper's Figure 4: the hidden layer during training.
from perceptlab.planning.expertise import representation

SEPARATION = on_draws(
    "expertise/representation/separation",
    "measure_separation",
    draws="expertise.population.draws",
    category=representation.category,
    cohort=representation.per_draw,
    network=representation.network,
    schedule=representation.schedule,
)


rule measure_separation:
    """Train a few networks in each draw, and measure how far apart they hold unseen classes."""
    input:
        draws=SEPARATION.needs(rules.pca_draws.output.draws),
        vectors=SEPARATION.needs(VECTORS, datasets.every),
        index=SEPARATION.needs(INDEX, datasets.every),
    output:
        **SEPARATION.tables("networks"),
    log:
        SEPARATION.log,
    conda:
        "../envs/models.yaml"
    resources:
        **plan.resources(),
    params:
        orders=plan.orders,
    script:
        "../scripts/measure_separation.py"


CLAIMS_4 = judging(
    "expertise/representation/claims",
    "papers.expertise.representation.claims",
    category=representation.category,
    data=lambda case: representation.in_words(case) + population.control_in_words(case),
)


use rule analyse as judge_representation with:
    input:
        networks=CLAIMS_4.needs(rules.measure_separation.output.networks),
    output:
        **CLAIMS_4.tables("separation", "claims"),
    log:
        CLAIMS_4.log,
    localrule: True


SNAPSHOTS = training(
    "expertise/representation/networks/{category}",
    cohort=representation.cohort,
    network=representation.network,
    schedule=representation.schedule,
)


use rule train as train_representation with:
    input:
        categories=SNAPSHOTS.needs(rules.pca.output.category, datasets.every),
    output:
        networks=SNAPSHOTS / "networks.npz",
    log:
        SNAPSHOTS.log,


LAYERS = stage(
    "expertise/representation/layers/{category}",
    "measure_hidden_layers",
    components="expertise.representation.components",
)


rule measure_hidden_layers:
    """Place the training images in a plane of each saved hidden layer."""
    input:
        networks=LAYERS.needs(rules.train_representation.output.networks),
        categories=LAYERS.needs(rules.pca.output.category, datasets.every),
    output:
        **LAYERS.tables("points", "distances"),
    log:
        LAYERS.log,
    conda:
        "../envs/models.yaml"
    resources:
        **plan.resources(),
    params:
        orders=plan.orders,
    script:
        "../scripts/measure_hidden_layers.py"


DISTANCES = analysis(
    "expertise/representation/tables",
    "papers.expertise.representation.analysis",
    confidence="evidence.confidence",
)


use rule analyse as analyse_representation with:
    input:
        points=DISTANCES.needs(rules.measure_hidden_layers.output.points, representation.shown),
        distances=DISTANCES.needs(
            rules.measure_hidden_layers.output.distances, representation.shown
        ),
    output:
        **DISTANCES.tables("points", "distances"),
    log:
        DISTANCES.log,
    localrule: True


FIGURE_4 = drawing(
    "expertise/representation/figures",
    "papers.expertise.representation.figure",
    stand_ins=datasets.stand_ins,
    components="expertise.representation.components",
    data=representation.in_words,
)


use rule plot as plot_representation with:
    input:
        separation=FIGURE_4.needs(rules.judge_representation.output.separation),
        points=FIGURE_4.needs(rules.analyse_representation.output.points),
        distances=FIGURE_4.needs(rules.analyse_representation.output.distances),
    output:
        **figures(FIGURE_4, "Expertise", "representation"),
    log:
        FIGURE_4.log,
    localrule: True


EXPERTISE.publishes(
    "expertise/representation",
    rules.judge_representation,
    rules.analyse_representation,
    rules.plot_representation,
)
