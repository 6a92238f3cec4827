# Experiment 2, and the paper's Figure 3.
# It reads TESTED of models/pca.smk.
from perceptlab.planning.expertise import datasets, population, single_category, wording
from perceptlab.planning.outputs import figures, tables
from perceptlab.planning.rules import needs, setting


# The claims are judged on the population.
use rule analyse as judge_single_category with:
    input:
        population=needs(rules.train_population_single.output.scores, population.batches),
    output:
        **tables("work/expertise/single_category/claims/{key}", "population", "claims", "outcomes"),
    log:
        "logs/expertise/single_category/claims/{key}.log",
    localrule: True
    params:
        module="papers.expertise.single_category.claims",
        seed=setting("seed"),
        experience=setting(population.listed_experience),
        cohort_size=setting("expertise.single_category.subjects"),
        scoring=setting("expertise.scoring"),
        stand_ins=setting(datasets.stand_ins),
        r2_margin=setting("evidence.r2_margin"),
        confidence=setting("evidence.confidence"),
        limits=setting("evidence.instrument"),
        user_names=setting(wording.dataset_names),
        data=setting(wording.population),


# One cohort for each category, as in the paper.
use rule train as train_single_category with:
    output:
        networks="work/expertise/single_category/networks/{category}/{batch}/{key}/networks.npz",
    log:
        "logs/expertise/single_category/networks/{category}/{batch}/{key}.log",
    params:
        cohort=setting(single_category.batch),
        schedule=setting(single_category.schedule),


use rule classify as classify_single_category with:
    input:
        networks=needs(rules.train_single_category.output.networks),
        categories=needs(TESTED, datasets.every),
    output:
        scores="work/expertise/single_category/scores/{category}/{batch}/{key}/scores.csv",
    log:
        "logs/expertise/single_category/scores/{category}/{batch}/{key}.log",


use rule analyse as analyse_single_category with:
    input:
        scores=needs(rules.classify_single_category.output.scores, single_category.batches),
    output:
        **tables("work/expertise/single_category/tables/{key}", "subjects", "regression"),
    log:
        "logs/expertise/single_category/tables/{key}.log",
    localrule: True
    params:
        module="papers.expertise.single_category.analysis",
        epochs=setting("expertise.single_category.epochs"),
        scoring=setting("expertise.scoring"),
        confidence=setting("evidence.confidence"),
        data=setting(wording.simulated_cohort),


use rule plot as plot_single_category with:
    input:
        population=needs(rules.judge_single_category.output.population),
        regression=needs(rules.analyse_single_category.output.regression),
    output:
        **figures(
            plan,
            "work/expertise/single_category/figures/{key}",
            "single_category",
            captions="papers/expertise/single_category",
        ),
    log:
        "logs/expertise/single_category/figures/{key}.log",
    localrule: True
    params:
        module="papers.expertise.single_category.figure",
        stand_ins=setting(datasets.stand_ins),
        data=setting(wording.simulated_cohort),


plan.targets["expertise"].publishes(
    "expertise/single_category",
    rules.judge_single_category,
    rules.analyse_single_category,
    rules.plot_single_category,
)
