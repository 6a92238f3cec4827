# The population's saved networks under changed test images.

PROBES = on_draws(
    "expertise/conditions/tallies/{batch}",
    "score_conditions",
    pairs=conditions.pairs,
    memory=lambda case: case.config.expertise.memory.model_copy(update={"noise": 0}),
)


rule score_conditions:
    """Test a batch of saved networks under every condition."""
    input:
        networks=PROBES.needs(rules.train_population.output.networks),
        draws=PROBES.needs(rules.pca_draws.output.draws),
        vectors=PROBES.needs(VECTORS, datasets.every),
        index=PROBES.needs(INDEX, datasets.every),
        changed=PROBES.needs(VECTORS, conditions.every),
        changed_index=PROBES.needs(INDEX, conditions.every),
    output:
        **PROBES.tables("tallies"),
    log:
        PROBES.log,
    conda:
        "../envs/models.yaml"
    resources:
        **plan.resources(),
    params:
        orders=plan.orders,
    script:
        "../scripts/score_conditions.py"


DROPS = analysis(
    "expertise/conditions/tables",
    "lab.recognition.conditions.analysis",
    pairs=conditions.pairs,
    names=datasets.names,
    experience=population.rated,
    scoring="expertise.scoring",
    confidence="evidence.confidence",
    data=conditions.untouched(population.in_words),
)


use rule analyse as analyse_conditions with:
    input:
        tallies=DROPS.needs(rules.score_conditions.output.tallies, population.batches),
    output:
        **DROPS.tables("scores", "by_ability", "by_experience", "claims"),
    log:
        DROPS.log,
    localrule: True


DROPS_FIGURE = drawing(
    "expertise/conditions/figures",
    "lab.recognition.conditions.figure",
    data=conditions.untouched(population.in_words),
)


use rule plot as plot_conditions with:
    input:
        by_experience=DROPS_FIGURE.needs(rules.analyse_conditions.output.by_experience),
        by_ability=DROPS_FIGURE.needs(rules.analyse_conditions.output.by_ability),
    output:
        **figures(DROPS_FIGURE, "Expertise", "conditions"),
    log:
        DROPS_FIGURE.log,
    localrule: True


EXPERTISE.publishes(
    "expertise/conditions",
    rules.analyse_conditions,
    rules.plot_conditions,
    only_if=conditions.every,
)
