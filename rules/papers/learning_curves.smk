# Test accuracy after each epoch.
# It reads TESTED of models/pca.smk.
from perceptlab.planning.expertise import datasets, wording
from perceptlab.planning.outputs import figures
from perceptlab.planning.rules import needs, resources, setting


rule train_curves:
    """Train a few networks of each size, and test them after every epoch."""
    input:
        categories=needs(TESTED, datasets.every),
    output:
        curves="work/expertise/learning_curves/tables/{key}/curves.csv",
    log:
        "logs/expertise/learning_curves/tables/{key}.log",
    conda:
        "../../envs/models.yaml"
    resources:
        **resources(plan),
    params:
        seed=setting("seed"),
        network=setting("expertise.network"),
        design=setting("expertise.learning_curves"),
    script:
        "../../scripts/train_curves.py"


use rule plot as plot_curves with:
    input:
        curves=needs(rules.train_curves.output.curves),
    output:
        **figures(
            plan,
            "work/expertise/learning_curves/figures/{key}",
            "learning_curves",
            captions="papers/expertise/learning_curves",
        ),
    log:
        "logs/expertise/learning_curves/figures/{key}.log",
    localrule: True
    params:
        module="papers.expertise.learning_curves.figure",
        scoring=setting("expertise.scoring"),
        data=setting(wording.tested_images),


plan.targets["expertise"].publishes(
    "expertise/learning_curves", rules.train_curves, rules.plot_curves
)
