from snakemake.settings.types import DeploymentMethod
from snakemake.utils import min_version

from perceptlab.planning.binding import Plan

min_version("9.27")

# The defaults come from beside this file. A config.yaml in the working directory lies over them.
if Path("config.yaml").exists():

    configfile: "config.yaml"


in_conda = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
plan = Plan(config, rules, conda=in_conda)


rule all:
    """Both studies, the scorecard and the report."""
    default_target: True
    input:
        plan.target("all"),


rule expertise:
    """Does experience tie face recognition to object recognition?"""
    input:
        plan.target("expertise"),


rule cost:
    """Do bees prefer what is cheap to encode?"""
    input:
        plan.target("cost"),


rule robustness:
    """Every claim under each variant of the config."""
    input:
        plan.target("robustness"),


rule power:
    """How many participants a human study needs."""
    input:
        plan.target("power"),


rule follow_ups:
    """The basic-level control and the memory test."""
    input:
        plan.target("follow_ups"),


rule downloads:
    """Only fetch the data sets, for clusters whose nodes have no network."""
    input:
        plan.target("downloads"),


include: "rules/common.smk"
include: "rules/data.smk"
include: "rules/features.smk"
include: "rules/models.smk"
include: "rules/tables.smk"
include: "rules/report.smk"
