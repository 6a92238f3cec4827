from snakemake.utils import min_version

min_version("9.27")

# The defaults come from beside this file. A config.yaml in the working directory lies over them.
if Path("config.yaml").exists():

    configfile: "config.yaml"


include: "rules/common.smk"


# Each target, with the sections of the config that it reads. The rule files add its results.
EXPERTISE = results.target("expertise", "expertise")
PICTURES = results.target("pictures", "cost")
COST = results.target("cost", "cost", parts=[PICTURES])
ALL = results.target("all", "expertise", "cost", parts=[EXPERTISE, COST])
FOLLOW_UPS = results.target("follow_ups", "expertise")
POWER = results.target("power", "expertise", "power")
CHECK = results.target("check", "expertise", "cost")
ROBUSTNESS = results.target("robustness", "expertise", "cost", "robustness")


include: "rules/templates.smk"
# Expertise: the shared stages, then the experiments.
include: "rules/datasets.smk"
include: "rules/front_ends.smk"
include: "rules/features.smk"
include: "rules/networks.smk"
include: "rules/population.smk"
include: "rules/moderation.smk"
include: "rules/single_category.smk"
include: "rules/representation.smk"
include: "rules/learning_curves.smk"
include: "rules/description.smk"
include: "rules/conditions.smk"
include: "rules/fit.smk"
include: "rules/exports.smk"
include: "rules/basic_level.smk"
include: "rules/memory.smk"
include: "rules/power.smk"
# Cost.
include: "rules/patterns.smk"
include: "rules/pictures.smk"
include: "rules/behaviour.smk"
# Both.
include: "rules/check.smk"
include: "rules/robustness.smk"
include: "rules/pages.smk"
include: "rules/publish.smk"


rule all:
    """Both studies, the scorecard and the report."""
    default_target: True
    input:
        results.receipt(rules.publish.output.receipt, "all"),


rule expertise:
    """Does experience tie face recognition to object recognition?"""
    input:
        results.receipt(rules.publish.output.receipt, "expertise"),


rule cost:
    """Do bees prefer what is cheap to encode?"""
    input:
        results.receipt(rules.publish.output.receipt, "cost"),


rule pictures:
    """Only your own pictures, choices and ratings, without the cost paper's experiments."""
    input:
        plan.for_main(rules.measure_pictures.output.measures),
        results.receipt(rules.publish.output.receipt, "pictures"),


rule robustness:
    """Every claim under each variant of the config."""
    input:
        results.receipt(rules.publish.output.receipt, "robustness"),


rule power:
    """How many participants a human study needs."""
    input:
        results.receipt(rules.publish.output.receipt, "power"),


rule follow_ups:
    """The basic-level control and the memory test."""
    input:
        results.receipt(rules.publish.output.receipt, "follow_ups"),


rule check:
    """Only read your sources, and say what was passed over."""
    input:
        receipt=results.receipt(rules.publish.output.receipt, "check"),
        words=plan.for_main(rules.check_inputs.output.words, each("study", reading.STUDIES)),
    log:
        "logs/check.log",
    localrule: True
    conda:
        "envs/arrays.yaml"
    shell:
        "(cat {input.words:q}; echo 'Your sources can be read. See results/check.') | tee {log:q}"


rule downloads:
    """Only fetch the data sets and models, for clusters whose nodes have no network."""
    input:
        plan.for_main(ARCHIVE, variants.every, datasets.every),
        plan.for_main(WEIGHTS.download, variants.every),


rule clean:
    """Free the files of work/ that this config does not use."""
    log:
        "logs/clean.log",
    localrule: True
    conda:
        "envs/arrays.yaml"
    params:
        keys_in_use=lambda wildcards: plan.keys_in_use(
            rules.publish.output.receipt, "all", "robustness"
        ),
    script:
        "scripts/clean.py"
