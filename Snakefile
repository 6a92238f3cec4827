from snakemake.utils import min_version

min_version("9.27")

from perceptlab.planning import variants
from perceptlab.planning.cases import each
from perceptlab.planning.check import STUDIES
from perceptlab.planning.expertise import datasets, recognition
from perceptlab.planning.results.receipts import Receipt
from perceptlab.planning.rules import gathers, needs

# The defaults come from beside this file. A config.yaml in the working directory lies over them.
if Path("config.yaml").exists():

    configfile: "config.yaml"


include: "rules/common/plan.smk"
include: "rules/common/templates.smk"


# Each target, with the sections of the config that it reads. The rule files add its results.
plan.add_target("recognition", reads=["expertise"])
plan.add_target("expertise", reads=["expertise"], includes=["recognition"])
plan.add_target("pictures", reads=["cost"])
plan.add_target("cost", reads=["cost"], includes=["pictures"])
plan.add_target("all", reads=["expertise", "cost"], includes=["expertise", "cost"])
plan.add_target("follow_ups", reads=["expertise"])
plan.add_target("power", reads=["expertise", "power"])
plan.add_target("check", reads=["expertise", "cost"])
plan.add_target("robustness", reads=["expertise", "cost", "robustness"])


# A file comes after those whose outputs it reads, and claims are listed in this order.
include: "rules/models/pretrained.smk"
# Expertise.
include: "rules/models/datasets.smk"
include: "rules/models/front_ends.smk"
include: "rules/models/pca.smk"
include: "rules/models/networks.smk"
include: "rules/lab/participants.smk"
include: "rules/papers/population.smk"
include: "rules/papers/moderation.smk"
include: "rules/papers/single_category.smk"
include: "rules/papers/representation.smk"
include: "rules/papers/learning_curves.smk"
include: "rules/papers/description.smk"
include: "rules/lab/conditions.smk"
include: "rules/lab/fit.smk"
include: "rules/lab/trials.smk"
include: "rules/lab/trial_results.smk"
include: "rules/lab/exports.smk"
include: "rules/papers/basic_level.smk"
include: "rules/papers/memory.smk"
include: "rules/papers/power.smk"
# Cost.
include: "rules/papers/patterns.smk"
include: "rules/lab/pictures.smk"
include: "rules/lab/behaviour.smk"
include: "rules/lab/explanation.smk"
include: "rules/lab/by_condition.smk"
# Both.
include: "rules/papers/robustness.smk"
include: "rules/report/check.smk"
include: "rules/report/pages.smk"
include: "rules/report/publish.smk"


rule all:
    """Both studies, the scorecard and the report."""
    default_target: True
    input:
        Receipt(rules.publish.output.receipt, "all"),


rule expertise:
    """Does experience tie face recognition to object recognition?"""
    input:
        Receipt(rules.publish.output.receipt, "expertise"),


rule recognition:
    """Only your own participants, conditions and trials, without the paper's experiments."""
    input:
        gathers(recognition.require),
        Receipt(rules.publish.output.receipt, "recognition"),


rule cost:
    """Do bees prefer what is cheap to encode?"""
    input:
        Receipt(rules.publish.output.receipt, "cost"),


rule pictures:
    """Only your own pictures, choices and ratings, without the cost paper's experiments."""
    input:
        needs(rules.measure_pictures.output.measures),
        Receipt(rules.publish.output.receipt, "pictures"),


rule robustness:
    """Every claim under each variant of the config."""
    input:
        Receipt(rules.publish.output.receipt, "robustness"),


rule power:
    """How many participants a human study needs."""
    input:
        Receipt(rules.publish.output.receipt, "power"),


rule follow_ups:
    """The basic-level control and the memory test."""
    input:
        Receipt(rules.publish.output.receipt, "follow_ups"),


rule check:
    """Only read your sources, and say what was passed over."""
    input:
        receipt=Receipt(rules.publish.output.receipt, "check"),
        words=needs(rules.check_inputs.output.words, each("study", STUDIES)),
    log:
        "logs/perceptlab/check.log",
    localrule: True
    conda:
        "envs/arrays.yaml"
    shell:
        "(cat {input.words:q}; echo 'Your sources can be read. See results/check.') | tee {log:q}"


rule downloads:
    """Only fetch the data sets and models, for clusters whose nodes have no network."""
    input:
        needs(ARCHIVE, variants.every, datasets.every),
        needs(WEIGHTS.download, variants.every),
        needs(NETWORK.download, variants.every),


rule clean:
    """Free the files of work/ that this config does not use."""
    log:
        "logs/perceptlab/clean.log",
    localrule: True
    conda:
        "envs/arrays.yaml"
    params:
        rule_folders=lambda wildcards: list(plan.rules),
        keys_in_use=lambda wildcards: plan.keys_in_use(
            rules.publish.output.receipt, "all", "robustness"
        ),
    script:
        "scripts/clean.py"


plan.read_rules(workflow.rules)
