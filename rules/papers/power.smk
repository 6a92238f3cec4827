# How many participants a study needs.
from perceptlab.planning.expertise import demands, population, power, wording
from perceptlab.planning.outputs import figures, tables
from perceptlab.planning.rules import needs, resources, setting


# Further networks, which top the population's up to `power.pool`.
use rule train_population as train_pool with:
    output:
        networks="work/power/population/{batch}/{key}/networks.npz",
        scores="work/power/population/{batch}/{key}/scores.npz",
    log:
        "logs/power/population/{batch}/{key}.log",
    params:
        run=setting(power.top_up),


use rule analyse as analyse_power with:
    input:
        population=needs(rules.train_population.output.scores, population.batches),
        top_up=needs(rules.train_pool.output.scores, power.batches),
    output:
        **tables("work/power/tables/{key}", "power", "needed", "claims"),
    log:
        "logs/power/tables/{key}.log",
    resources:
        **resources(plan, demands.power),
    params:
        module="papers.expertise.power.analysis",
        seed=setting("seed"),
        settings=setting("power"),
        experience=setting(population.rated_experience),
        scoring=setting("expertise.scoring"),
        confidence=setting("evidence.confidence"),
        limits=setting("evidence.instrument"),
        user_names=setting(wording.dataset_names),
        data=setting(wording.population),


use rule plot as plot_power with:
    input:
        power=needs(rules.analyse_power.output.power),
    output:
        **figures(
            plan, "work/power/figures/{key}", "power_curves", captions="papers/expertise/power"
        ),
    log:
        "logs/power/figures/{key}.log",
    localrule: True
    params:
        module="papers.expertise.power.figure",
        target=setting("power.target"),
        data=setting(wording.population),


plan.targets["power"].publishes("power", rules.analyse_power, rules.plot_power)
