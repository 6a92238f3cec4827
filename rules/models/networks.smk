# Experiment 1's cohort, which later tests share. Other cohorts inherit these two rules.
# TESTED comes from models/pca.smk. docs/contributing.md explains `plan`, `needs` and {key}.
from perceptlab.planning.expertise import cohorts, datasets, demands
from perceptlab.planning.rules import needs, resources, setting


rule train:
    """Train a batch of subjects on the faces, and then a copy of each on every object category.

    It reads each data set's network inputs, classes and split, with the faces first. It writes every
    subject's weights after the faces, and after each category. The subjects are those of the table
    `expertise.participants`, or else simulated, and `expertise.mapping` gives their hidden units
    and epochs.
    """
    input:
        categories=needs(rules.pca.output.category, datasets.every),
    output:
        networks="work/expertise/moderation/networks/{batch}/{key}/networks.npz",
    log:
        "logs/expertise/moderation/networks/{batch}/{key}.log",
    conda:
        "../../envs/models.yaml"
    resources:
        **resources(plan, demands.cohort_batch),
    params:
        seed=setting("seed"),
        network=setting("expertise.network"),
        cohort=setting(cohorts.batch),
        schedule=setting(cohorts.schedule),  # experience as epochs, or as a frequency
        level="subordinate",  # which car; at the level "basic", only that it is a car
    script:
        "../../scripts/train.py"


rule classify:
    """Test a batch of saved networks on the held-out images, over all outputs and within each category."""
    input:
        networks=needs(rules.train.output.networks),
        categories=needs(TESTED, datasets.every),
    output:
        scores="work/expertise/moderation/scores/{batch}/{key}/scores.csv",
    log:
        "logs/expertise/moderation/scores/{batch}/{key}.log",
    conda:
        "../../envs/models.yaml"
    resources:
        **resources(plan, demands.cohort_batch),
    params:
        level="subordinate",
    script:
        "../../scripts/classify.py"
