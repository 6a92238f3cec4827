# Experiment 1's cohort, which the memory test shares. Other cohorts inherit these two rules.

TRAIN = training("expertise/moderation/networks/{batch}")


rule train:
    """Train a batch of subjects, and save their networks."""
    input:
        categories=TRAIN.needs(rules.pca.output.category, datasets.every),
    output:
        networks=TRAIN / "networks.npz",
    log:
        TRAIN.log,
    conda:
        "../envs/models.yaml"
    resources:
        **plan.resources(),
    params:
        orders=plan.orders,
    script:
        "../scripts/train.py"


CLASSIFY = classifying("expertise/moderation/scores/{batch}")


rule classify:
    """Test a batch of saved networks on the held-out images, under both scorings."""
    input:
        networks=CLASSIFY.needs(rules.train.output.networks),
        categories=CLASSIFY.needs(TESTED, datasets.every),
    output:
        scores=CLASSIFY / "scores.csv",
    log:
        CLASSIFY.log,
    conda:
        "../envs/models.yaml"
    resources:
        **plan.resources(),
    params:
        orders=plan.orders,
    script:
        "../scripts/classify.py"
