"""What the rules ask of the plan: inputs, settings and resources for a job's wildcards."""

import math
import sys
from collections.abc import Callable
from typing import Any, NoReturn

from perceptlab.common import InputError, Settings
from perceptlab.planning.config import resolve
from perceptlab.planning.graph import EVERYTHING, Graph, Job, Output
from perceptlab.planning.targets import OPTIONAL, Targets

_LIBRARIES_MB = 300


def _refuse(problem: object) -> NoReturn:
    # Snakemake would bury any other exception in a traceback.
    sys.exit(f"Error: {problem}")


class Plan:
    """Every job of every target under one config. `rules` is Snakemake's object of that name."""

    def __init__(self, overrides: Settings, rules: Any, conda: bool) -> None:
        try:
            self.config = resolve(overrides)
        except InputError as error:
            _refuse(error)
        self._rules, self.graph = rules, Graph(conda)
        self._targets = Targets(self.graph, self.config)
        # A fault in one target's files must not stop the others. It waits until asked for.
        self._faults: dict[str, InputError] = {}
        for target in self._targets.planners:
            try:
                self._targets.jobs(target)
            except InputError as error:
                self._faults[target] = error
        self.graph.checksums.save()
        for job in self.graph.jobs.values():
            if job.stamp and not job.stamp.exists():
                job.stamp.parent.mkdir(parents=True, exist_ok=True)
                job.stamp.touch()

    def _paths(self, output: Output) -> list[str]:
        patterns = getattr(self._rules, output.job.rule).output
        chosen = patterns if output.name == EVERYTHING else [getattr(patterns, output.name)]
        return [str(pattern).format(**output.job.wildcards) for pattern in chosen]

    def _job(self, rule: str, wildcards: Any) -> Job:
        if job := self.graph.find(rule, list(wildcards)):
            return job
        _refuse(
            next(
                iter(self._faults.values()),
                f"This config has no job for the rule {rule}. Ask for a target, such as `all`.",
            )
        )

    def target(self, name: str) -> Callable[[Any], list[str]]:
        def files(wildcards: Any) -> list[str]:
            if name in self._faults:
                _refuse(self._faults[name])
            return [
                path for job in self._targets.jobs(name) for path in self._paths(job[EVERYTHING])
            ]

        return files

    def inputs(self, rule: str) -> Callable[[Any], dict[str, Any]]:
        def files(wildcards: Any) -> dict[str, Any]:
            job = self._job(rule, wildcards)
            named: dict[str, Any] = {"stamp": str(job.stamp)} if job.stamp else {}
            for name, wanted in job.inputs.items():
                if isinstance(wanted, list):
                    named[name] = [path for output in wanted for path in self._paths(output)]
                else:
                    (named[name],) = self._paths(wanted)
            return named

        return files

    def settings(self, rule: str) -> Callable[[Any], Settings]:
        return lambda wildcards: dict(sorted(self._job(rule, wildcards).settings.items()))

    def resources(self, rule: str) -> dict[str, Callable[..., int]]:
        """Megabytes and minutes, which grow with the job and double on each retry."""

        def memory(wildcards: Any, attempt: int) -> int:
            return math.ceil(_LIBRARIES_MB + self._job(rule, wildcards).megabytes) << (attempt - 1)

        def minutes(wildcards: Any, attempt: int) -> int:
            return math.ceil(5 + self._job(rule, wildcards).seconds / 60) << (attempt - 1)

        return {"mem_mb": memory, "runtime": minutes}

    def pending(self, rule: str) -> str:
        """A wildcard constraint that leaves a rule's finished outputs alone, as plain files."""
        return "|".join(job.key for job in self.graph.jobs.values() if job.rule == rule) or "none"

    def retired(self, wildcards: Any) -> list[str]:
        """The results of a study's optional steps that this config does not have."""
        unplanned = (r for r in OPTIONAL.get(wildcards.target, ()) if not self.graph.find(r, []))
        return [str(path) for rule in unplanned for path in getattr(self._rules, rule).output]
