# How many participants a study needs.
from perceptlab.expertise.power.plan import pool

COHORTS = analysis(
    "power/tables",
    "expertise.power.analysis",
    seed="seed",
    settings="power",
    scoring="expertise.scoring",
    edges="expertise.moderation.group_edges",
    confidence="evidence.confidence",
    data=cohorts.simulated_in_words,
    demand=lambda case: Demand(case.config.power.pool / 250, case.config.power.pool / 100),
)


use rule analyse as analyse_power with:
    input:
        scores=COHORTS.needs(rules.classify.output.scores, pool, cohorts.batches()),
    output:
        **COHORTS.tables("power", "needed", "claims"),
    log:
        COHORTS.log,
    localrule: False
    resources:
        **plan.resources(),


POWER_FIGURE = drawing(
    "power/figures",
    "expertise.power.figure",
    target="power.target",
    data=cohorts.simulated_in_words,
)


use rule plot as plot_power with:
    input:
        power=POWER_FIGURE.needs(rules.analyse_power.output.power),
    output:
        **figures(POWER_FIGURE, "Power", "power_curves"),
    log:
        POWER_FIGURE.log,


POWER.publishes("power", rules.analyse_power, rules.plot_power)
