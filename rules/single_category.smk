# Experiment 2, and the paper's Figure 3.
from perceptlab.planning.expertise import single_category

CLAIMS_2 = judging(
    "expertise/single_category/claims",
    "papers.expertise.single_category.claims",
    experience=population.listed,
    subjects="expertise.single_category.subjects",
    scoring="expertise.scoring",
    stand_ins=datasets.stand_ins,
    r2_margin="evidence.r2_margin",
    seed="seed",
)


use rule analyse as judge_single_category with:
    input:
        population=CLAIMS_2.needs(rules.train_population_single.output.scores, population.batches),
    output:
        **CLAIMS_2.tables("population", "claims", "outcomes"),
    log:
        CLAIMS_2.log,
    localrule: True


TRAIN_SINGLE = training(
    "expertise/single_category/networks/{category}/{batch}",
    cohort=single_category.cohort,
    schedule=single_category.schedule,
)


use rule train as train_single_category with:
    input:
        categories=TRAIN_SINGLE.needs(rules.pca.output.category, datasets.every),
    output:
        networks=TRAIN_SINGLE / "networks.npz",
    log:
        TRAIN_SINGLE.log,


CLASSIFY_SINGLE = classifying("expertise/single_category/scores/{category}/{batch}")


use rule classify as classify_single_category with:
    input:
        networks=CLASSIFY_SINGLE.needs(rules.train_single_category.output.networks),
        categories=CLASSIFY_SINGLE.needs(TESTED, datasets.every),
    output:
        scores=CLASSIFY_SINGLE / "scores.csv",
    log:
        CLASSIFY_SINGLE.log,


SINGLE = analysis(
    "expertise/single_category/tables",
    "papers.expertise.single_category.analysis",
    epochs="expertise.single_category.epochs",
    scoring="expertise.scoring",
    confidence="evidence.confidence",
    data=cohorts.simulated_in_words,
)


use rule analyse as analyse_single_category with:
    input:
        scores=SINGLE.needs(rules.classify_single_category.output.scores, single_category.batches),
    output:
        **SINGLE.tables("subjects", "regression"),
    log:
        SINGLE.log,
    localrule: True


FIGURE_3 = drawing(
    "expertise/single_category/figures",
    "papers.expertise.single_category.figure",
    stand_ins=datasets.stand_ins,
    data=cohorts.simulated_in_words,
)


use rule plot as plot_single_category with:
    input:
        population=FIGURE_3.needs(rules.judge_single_category.output.population),
        regression=FIGURE_3.needs(rules.analyse_single_category.output.regression),
    output:
        **figures(FIGURE_3, "Expertise", "single_category"),
    log:
        FIGURE_3.log,
    localrule: True


EXPERTISE.publishes(
    "expertise/single_category",
    rules.judge_single_category,
    rules.analyse_single_category,
    rules.plot_single_category,
)
