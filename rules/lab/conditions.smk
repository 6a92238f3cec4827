# The population's and the participants' saved networks under changed test images.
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


rule score_conditions:
    """Test a batch of saved networks under every condition."""
    input:
        networks=needs(rules.train_population.output.networks),
        draws=needs(rules.pca_draws.output.draws),
        vectors=needs(VECTORS, datasets.every),
        index=needs(INDEX, datasets.every),
        changed=needs(VECTORS, conditions.every),
        changed_index=needs(INDEX, conditions.every),
    output:
        tallies="work/expertise/conditions/tallies/{batch}/{key}/tallies.csv",
    log:
        "logs/expertise/conditions/tallies/{batch}/{key}.log",
    conda:
        "../../envs/models.yaml"
    resources:
        **resources(plan, demands.population_batch),
    params:
        seed=setting("seed"),
        names=setting(datasets.names),
        scaling=setting("expertise.pca.scaling"),
        control=setting("expertise.population.control"),
        pairs=setting(conditions.pairs),
        memory=setting(conditions.memory_without_noise),
    script:
        "../../scripts/score_conditions.py"


rule score_participants_conditions:
    """Test each participant's own networks under every condition."""
    input:
        networks=needs(rules.train.output.networks, cohorts.batches),
        categories=needs(rules.pca.output.category, datasets.every),
        projections=needs(rules.pca.output.projection, datasets.every),
        vectors=needs(VECTORS, datasets.every),
        index=needs(INDEX, datasets.every),
        changed=needs(VECTORS, conditions.every),
        changed_index=needs(INDEX, conditions.every),
    output:
        **tables("work/expertise/conditions/participants/{key}", "participants"),
    log:
        "logs/expertise/conditions/participants/{key}.log",
    conda:
        "../../envs/models.yaml"
    resources:
        **resources(plan, demands.export),
    params:
        seed=setting("seed"),
        names=setting(datasets.names),
        pairs=setting(conditions.pairs),
        scaling=setting("expertise.pca.scaling"),
        scoring=setting("expertise.scoring"),
        memory=setting(conditions.memory_without_noise),
        data=setting(wording.cohort_without_headline),
    script:
        "../../scripts/score_participants_conditions.py"


use rule analyse as analyse_conditions with:
    input:
        tallies=needs(rules.score_conditions.output.tallies, population.batches),
    output:
        **tables(
            "work/expertise/conditions/tables/{key}",
            "scores",
            "by_ability",
            "by_experience",
            "contrasts",
            "claims",
        ),
    log:
        "logs/expertise/conditions/tables/{key}.log",
    localrule: True
    params:
        module="lab.recognition.conditions.analysis",
        pairs=setting(conditions.pairs),
        names=setting(datasets.names),
        experience=setting(population.rated_experience),
        scoring=setting("expertise.scoring"),
        confidence=setting("evidence.confidence"),
        user_names=setting(wording.names_with_conditions),
        data=setting(wording.population_without_headline),


use rule plot as plot_conditions with:
    input:
        by_experience=needs(rules.analyse_conditions.output.by_experience),
        by_ability=needs(rules.analyse_conditions.output.by_ability),
    output:
        **figures(
            plan,
            "work/expertise/conditions/figures/{key}",
            "conditions",
            captions="lab/recognition/conditions",
        ),
    log:
        "logs/expertise/conditions/figures/{key}.log",
    localrule: True
    params:
        module="lab.recognition.conditions.figure",
        data=setting(wording.population_without_headline),


plan.targets["recognition"].publishes(
    "expertise/conditions",
    rules.analyse_conditions,
    rules.plot_conditions,
    only_if=conditions.every,
)
plan.targets["recognition"].publishes(
    "expertise/conditions",
    rules.score_participants_conditions,
    only_if=conditions.have_participants,
)
