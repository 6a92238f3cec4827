"""Jobs, each named by a key: a digest of its code, its settings and the keys of its inputs.

Intermediate results live under work/<rule>/<key>/. So a stale one is never picked up, and
configs that agree on a stage share it.
"""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from perceptlab.common import Settings
from perceptlab.planning import code
from perceptlab.planning.checksums import Checksums

EVERYTHING = "*"


def digest(*values: Any) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:20]


class Output(NamedTuple):
    job: "Job"
    name: str  # as in the rule, or EVERYTHING


Inputs = dict[str, Output | list[Output]]


@dataclass(eq=False)
class Job:
    rule: str
    key: str
    wildcards: dict[str, str]
    settings: Settings = field(default_factory=dict)
    inputs: Inputs = field(default_factory=dict)
    checksums: dict[str, str] = field(default_factory=dict)  # of the user's files that it reads
    megabytes: float = 0  # beyond what the libraries take
    seconds: float = 0

    def __getitem__(self, name: str) -> Output:
        return Output(self, name)

    def upstream(self) -> Iterator["Job"]:
        for outputs in self.inputs.values():
            yield from (o.job for o in (outputs if isinstance(outputs, list) else [outputs]))

    @property
    def stamp(self) -> Path | None:
        """An empty input named by the key, for jobs whose outputs keep their names.

        It makes a changed key rerun the job even when Snakemake's own records are lost.
        """
        if any(self.key in value for value in self.wildcards.values()):
            return None
        return Path("work/stamps", f"{self.rule}-{digest(self.wildcards)[:6]}", self.key)


def ancestry(jobs: list[Job]) -> list[Job]:
    """The jobs and all that they depend on."""
    found, pending = dict[Job, None](), list(jobs)
    while pending:
        if (job := pending.pop()) not in found:
            found[job] = None
            pending += job.upstream()
    return list(found)


class Graph:
    def __init__(self, conda: bool = False) -> None:
        self.conda = conda
        self.checksums = Checksums(Path("work/checksums.json"))
        self.jobs: dict[tuple[str, ...], Job] = {}

    def add(
        self,
        rule: str,
        settings: Settings,
        inputs: Inputs | None = None,
        at: dict[str, str] | None = None,
        **facts: Any,
    ) -> Job:
        """Plan a job. `at` gives its wildcards, where {key} is filled in. `facts` go to Job."""
        job = Job(rule, "", {}, settings, inputs or {}, **facts)
        software = code.digests_of(rule), code.versions_of(rule, self.conda)
        feeding = list(job.inputs), [upstream.key for upstream in job.upstream()]
        job.key = digest(rule, software, settings, feeding, sorted(job.checksums.values()))
        places = {"key": "{key}"} if at is None else at
        job.wildcards = {name: value.format(key=job.key) for name, value in places.items()}
        return self.include(job)

    def include(self, job: Job) -> Job:
        return self.jobs.setdefault((job.rule, *sorted(job.wildcards.values())), job)

    def find(self, rule: str, wildcards: list[str]) -> Job | None:
        return self.jobs.get((rule, *sorted(wildcards)))
