# The long work: networks and reconstructions.


rule train:
    """Train and test a batch of subjects."""
    input:
        unpack(plan.inputs("train")),
    output:
        scores="work/train/{key}/scores.csv",
    log:
        "logs/train/{key}.log",
    conda:
        "../envs/models.yaml"
    resources:
        **plan.resources("train"),
    params:
        settings=plan.settings("train"),
    script:
        "../scripts/train.py"


rule train_memory:
    """Train a batch of subjects and give them the memory tests."""
    input:
        unpack(plan.inputs("train_memory")),
    output:
        scores="work/train_memory/{key}/scores.csv",
    log:
        "logs/train_memory/{key}.log",
    conda:
        "../envs/models.yaml"
    resources:
        **plan.resources("train_memory"),
    params:
        settings=plan.settings("train_memory"),
    script:
        "../scripts/train_memory.py"


rule train_representation:
    """Take snapshots of hidden layers during training."""
    input:
        unpack(plan.inputs("train_representation")),
    output:
        points="work/train_representation/{key}/points.csv",
        distances="work/train_representation/{key}/distances.csv",
    log:
        "logs/train_representation/{key}.log",
    conda:
        "../envs/models.yaml"
    resources:
        **plan.resources("train_representation"),
    params:
        settings=plan.settings("train_representation"),
    script:
        "../scripts/train_representation.py"


rule train_curves:
    """Test a few networks after every epoch."""
    input:
        unpack(plan.inputs("train_curves")),
    output:
        curves="results/expertise/learning_curves/curves.csv",
    log:
        "logs/train_curves.log",
    conda:
        "../envs/models.yaml"
    resources:
        **plan.resources("train_curves"),
    params:
        settings=plan.settings("train_curves"),
    script:
        "../scripts/train_curves.py"


rule score_pictures:
    """Rebuild a batch of pictures with both models and both baselines."""
    input:
        unpack(plan.inputs("score_pictures")),
    output:
        scores="work/score_pictures/{key}/scores.csv",
        examples="work/score_pictures/{key}/examples.npz",
    log:
        "logs/score_pictures/{key}.log",
    conda:
        "../envs/models.yaml"
    resources:
        **plan.resources("score_pictures"),
    params:
        settings=plan.settings("score_pictures"),
    script:
        "../scripts/score_pictures.py"
