"""What a rule file writes under `input`, `params` and `resources`.

Snakemake calls these with a job's wildcards. The plan calls them with a case, to work out the key.
"""

import math
from collections.abc import Callable
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from snakemake.iocontainers import InputFiles, Wildcards

from perceptlab.planning.cases import Case, FanOut, fan_out
from perceptlab.planning.refusals import refusing

if TYPE_CHECKING:
    from perceptlab.planning.plan import Plan

# The priority of rules that can refuse a user's file, so that no long work starts in vain.
CHECKS_INPUT = 50

_LIBRARIES_MB = 400
_SNAKEMAKE_MB = 500  # On a cluster's node, two of its processes stand around each job.
_START_UP_MINUTES = 5

# A rule's output, a list of them, or a function that picks one or none for a case.
Output = str | list[str] | Callable[[Case], str | None]


class Declaration:
    """Part of a rule that depends on the job's case."""

    plan: "Plan"  # Plan.read_rules sets it.


class Input(Declaration):
    def __init__(self, paths: Callable[[Case], list[str]], in_key: bool = True) -> None:
        self.paths = paths
        self.in_key = in_key

    def __call__(self, wildcards: Wildcards) -> list[str]:
        with refusing():
            paths = self.paths(self.plan.case_of(wildcards))
            self.plan.redo_damaged(paths)
        return paths


def needs(output: Output, *fan_outs: FanOut) -> Input:
    """An input: another rule's output, for this job's case or for those that it fans out into."""
    return Input(lambda case: case.plan.paths(output, fan_out(case, fan_outs)))


def gathers(paths: Callable[[Case], list[str]], in_key: bool = True) -> Input:
    """An input whose paths a function of the case lists."""
    return Input(paths, in_key)


class Setting(Declaration):
    def __init__(self, compute: Callable[[Case], Any]) -> None:
        self.compute = compute

    def __call__(self, wildcards: Wildcards, input: InputFiles) -> Any:
        # Taking `input` keeps this out of Snakemake's own rerun triggers. The key covers it.
        with refusing():
            return self.plan.job(wildcards.key).value_of(self)


def setting(source: str | Callable[[Case], Any]) -> Setting:
    """A param: the value of a dotted key in the job's config, or of a function of its case."""
    if isinstance(source, str):
        return Setting(attrgetter(f"config.{source}"))
    return Setting(source)


def label(name: str) -> Setting:
    """A param: one of the job's labels in full. Its wildcard holds only a harmless hint of it."""
    return Setting(lambda case: case[name])


class FileSetting(NamedTuple):
    """The value of a setting that stands for files of the user's."""

    value: Any  # what the job is told
    content: Any  # what enters the key in its place
    states: list[str]  # The job fails if the files that it reads no longer have these.


class Demand(NamedTuple):
    """What a job needs, beyond Python and its libraries."""

    megabytes: float = 100
    seconds: float = 0


def resources(
    plan: "Plan", demand: Callable[[Case], Demand] = lambda case: Demand()
) -> dict[str, Callable[[Wildcards, int], int]]:
    """A job's memory and time on a cluster. Each retry doubles both."""

    def demand_of(wildcards: Wildcards) -> Demand:
        with refusing():
            return demand(plan.case_of(wildcards))

    def megabytes(wildcards: Wildcards, attempt: int) -> int:
        needed = _LIBRARIES_MB + _SNAKEMAKE_MB + demand_of(wildcards).megabytes
        return math.ceil(needed * 2.0 ** (attempt - 1))

    def minutes(wildcards: Wildcards, attempt: int) -> int:
        needed = _START_UP_MINUTES + demand_of(wildcards).seconds / 60
        return math.ceil(needed * 2.0 ** (attempt - 1))

    return {"mem_mb": megabytes, "runtime": minutes}
