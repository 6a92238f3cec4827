# The plan that all rule files share. docs/contributing.md explains keys, cases and targets.
from snakemake.settings.types import DeploymentMethod

from perceptlab.planning import interpreter, terminal
from perceptlab.planning.config import overrides, quote_for_cluster_jobs
from perceptlab.planning.plan import Plan

interpreter.keep_whole_in_a_shell()
quote_for_cluster_jobs(workflow)
typed = overrides(workflow, config)
plan = Plan(typed, conda=DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method)
terminal.quieten(workflow, plan)


wildcard_constraints:
    key=r"\w+",
    batch=r"\w+",
    target=r"\w+",
    dataset=r"[\w-]+",
    category=r"[\w-]+",
    condition=r"[\w-]+",
