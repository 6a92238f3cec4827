# The plan that all rule files share. docs/contributing.md explains keys, cases and targets.
from perceptlab.planning import interpreter, terminal
from perceptlab.planning.config import overrides, quote_for_cluster_jobs
from perceptlab.planning.plan import Plan
from perceptlab.planning.run import Run, leave_other_runs_locked

leave_other_runs_locked()
interpreter.keep_whole_in_a_shell()
quote_for_cluster_jobs(workflow)
plan = Plan(overrides(workflow, config), Run(workflow))
terminal.quieten(workflow, plan)


wildcard_constraints:
    key=r"\w+",
    batch=r"\w+",
    target=r"\w+",
    dataset=r"[\w-]+",
    category=r"[\w-]+",
    condition=r"[\w-]+",
