# How many participants a study needs.
from perceptlab.planning.expertise import power as pool

TOP_UP = populating("power/population/{batch}", pool.run)


use rule train_population as train_pool with:
    input:
        draws=TOP_UP.needs(rules.pca_draws.output.draws),
        vectors=TOP_UP.needs(VECTORS, datasets.every),
        index=TOP_UP.needs(INDEX, datasets.every),
        tested=TOP_UP.needs(VECTORS, *UNDER_HEADLINE),
        tested_index=TOP_UP.needs(INDEX, *UNDER_HEADLINE),
    output:
        networks=TOP_UP / "networks.npz",
        scores=TOP_UP / "scores.npz",
    log:
        TOP_UP.log,


COHORTS = judging(
    "power/tables",
    "papers.expertise.power.analysis",
    seed="seed",
    settings="power",
    experience=population.rated,
    scoring="expertise.scoring",
    demand=lambda case: Demand(100 + case.config.power.pool / 100, case.config.power.pool / 100),
)


use rule analyse as analyse_power with:
    input:
        population=COHORTS.needs(rules.train_population.output.scores, population.batches),
        top_up=COHORTS.needs(rules.train_pool.output.scores, pool.batches),
    output:
        **COHORTS.tables("power", "needed", "claims"),
    log:
        COHORTS.log,
    resources:
        **plan.resources(),


POWER_FIGURE = drawing(
    "power/figures",
    "papers.expertise.power.figure",
    target="power.target",
    data=population.in_words,
)


use rule plot as plot_power with:
    input:
        power=POWER_FIGURE.needs(rules.analyse_power.output.power),
    output:
        **figures(POWER_FIGURE, "Power", "power_curves"),
    log:
        POWER_FIGURE.log,
    localrule: True


POWER.publishes("power", rules.analyse_power, rules.plot_power)
