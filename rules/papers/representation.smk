# The paper's Figure 4: the hidden layer during training.
# It reads INDEX of models/datasets.smk, and VECTORS of models/front_ends.smk.
from perceptlab.planning.expertise import datasets, demands, representation, wording
from perceptlab.planning.outputs import figures, tables
from perceptlab.planning.rules import needs, resources, setting


rule measure_separation:
    """Train a few networks in each draw, and measure how far apart they hold unseen classes."""
    input:
        draws=needs(rules.pca_draws.output.draws),
        vectors=needs(VECTORS, datasets.every),
        index=needs(INDEX, datasets.every),
    output:
        networks="work/expertise/representation/separation/{key}/networks.csv",
    log:
        "logs/expertise/representation/separation/{key}.log",
    conda:
        "../../envs/models.yaml"
    resources:
        **resources(plan, demands.population_batch),
    params:
        seed=setting("seed"),
        names=setting(datasets.names),
        scaling=setting("expertise.pca.scaling"),
        control=setting("expertise.population.control"),
        draws=setting("expertise.population.draws"),
        category=setting(representation.category),
        cohort=setting(representation.cohort_per_draw),
        network=setting(representation.network),
        schedule=setting(representation.schedule),
    script:
        "../../scripts/measure_separation.py"


use rule analyse as judge_representation with:
    input:
        networks=needs(rules.measure_separation.output.networks),
    output:
        **tables("work/expertise/representation/claims/{key}", "separation", "claims"),
    log:
        "logs/expertise/representation/claims/{key}.log",
    localrule: True
    params:
        module="papers.expertise.representation.claims",
        category=setting(representation.category),
        confidence=setting("evidence.confidence"),
        limits=setting("evidence.instrument"),
        user_names=setting(wording.dataset_names),
        data=setting(wording.figure_4_population),


# The networks that the figure shows, saved at several epochs.
use rule train as train_representation with:
    output:
        networks="work/expertise/representation/networks/{category}/{key}/networks.npz",
    log:
        "logs/expertise/representation/networks/{category}/{key}.log",
    params:
        cohort=setting(representation.cohort),
        network=setting(representation.network),
        schedule=setting(representation.schedule),


rule measure_hidden_layers:
    """Place the training images in a plane of each saved hidden layer."""
    input:
        networks=needs(rules.train_representation.output.networks),
        categories=needs(rules.pca.output.category, datasets.every),
    output:
        **tables("work/expertise/representation/layers/{category}/{key}", "points", "distances"),
    log:
        "logs/expertise/representation/layers/{category}/{key}.log",
    conda:
        "../../envs/models.yaml"
    resources:
        **resources(plan),
    params:
        components=setting("expertise.representation.components"),
    script:
        "../../scripts/measure_hidden_layers.py"


use rule analyse as analyse_representation with:
    input:
        points=needs(rules.measure_hidden_layers.output.points, representation.shown_category),
        distances=needs(rules.measure_hidden_layers.output.distances, representation.shown_category),
    output:
        **tables("work/expertise/representation/tables/{key}", "points", "distances"),
    log:
        "logs/expertise/representation/tables/{key}.log",
    localrule: True
    params:
        module="papers.expertise.representation.analysis",
        confidence=setting("evidence.confidence"),


use rule plot as plot_representation with:
    input:
        separation=needs(rules.judge_representation.output.separation),
        points=needs(rules.analyse_representation.output.points),
        distances=needs(rules.analyse_representation.output.distances),
    output:
        **figures(
            plan,
            "work/expertise/representation/figures/{key}",
            "representation",
            captions="papers/expertise/representation",
        ),
    log:
        "logs/expertise/representation/figures/{key}.log",
    localrule: True
    params:
        module="papers.expertise.representation.figure",
        stand_ins=setting(datasets.stand_ins),
        components=setting("expertise.representation.components"),
        data=setting(wording.figure_4),


plan.targets["expertise"].publishes(
    "expertise/representation",
    rules.judge_representation,
    rules.analyse_representation,
    rules.plot_representation,
)
