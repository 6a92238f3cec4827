"""The jobs behind each target, with its scorecard, its record and its page."""

import platform
from collections.abc import Callable
from functools import cached_property
from typing import Any

from perceptlab import __version__
from perceptlab.common import Settings
from perceptlab.planning import code, follow_ups
from perceptlab.planning.config import PACKAGE, defaults
from perceptlab.planning.cost import Cost
from perceptlab.planning.data import download, pick, source_kind, user_path
from perceptlab.planning.expertise import Expertise
from perceptlab.planning.graph import EVERYTHING, Graph, Inputs, Job, ancestry, digest
from perceptlab.planning.robustness import robustness

# Steps that run only on a user's own data. Their results must go when that data does.
OPTIONAL = {
    "expertise": ("analyse_people",),
    "cost": ("rank_pictures", "plot_pictures", "analyse_choices", "plot_choices"),
}
_NO_CLAIMS = ("analyse_patterns",)


def _claims(jobs: list[Job]) -> Inputs:
    judging = (job for job in jobs if job.rule.startswith(("analyse_", "compare_")))
    return {"claims": [job["claims"] for job in judging if job.rule not in _NO_CLAIMS]}


class Targets:
    def __init__(self, graph: Graph, config: Settings) -> None:
        self.graph, self.config = graph, config
        self.planners: dict[str, Callable[[], list[Job]]] = {
            "expertise": lambda: self._recorded("expertise", self._expertise.study(), "expertise"),
            "cost": lambda: self._recorded("cost", Cost(graph, config).study(), "cost"),
            "all": self._all,
            "follow_ups": self._follow_ups,
            "power": lambda: self._with_page(
                "power", follow_ups.power(self._expertise), "expertise", "power"
            ),
            "robustness": lambda: self._with_page(
                "robustness", robustness(graph, config), "expertise", "cost", "robustness"
            ),
            "downloads": self._downloads,
        }
        self._planned: dict[str, list[Job]] = {}

    def jobs(self, target: str) -> list[Job]:
        if target not in self._planned:
            self._planned[target] = self.planners[target]()
        return self._planned[target]

    @cached_property
    def _expertise(self) -> Expertise:
        return Expertise(self.graph, self.config)

    def _chosen(self) -> Settings:
        settings = self.config["expertise"]
        return pick(self.config["datasets"], settings["faces"], *settings["objects"])

    def _downloads(self) -> list[Job]:
        sets = self._chosen().items()
        return [
            download(self.graph, name, dataset)
            for name, dataset in sets
            if source_kind(dataset) == "url"
        ]

    def _all(self) -> list[Job]:
        studies = self.jobs("expertise") + self.jobs("cost")
        scorecard = self.graph.add("scorecard", {}, _claims(studies), {"place": "results"})
        own = [job for job in studies if job.rule != "record"]
        return studies + self._with_page("all", [scorecard, *own], "expertise", "cost")

    def _follow_ups(self) -> list[Job]:
        jobs = follow_ups.basic_level(self._expertise) + follow_ups.memory(self._expertise)
        scorecard = self.graph.add("scorecard", {}, _claims(jobs), {"place": "results/follow_ups"})
        return self._with_page("follow_ups", [scorecard, *jobs], "expertise")

    def _recorded(self, target: str, jobs: list[Job], *sections: str) -> list[Job]:
        """The jobs, and one that records their config, versions and input checksums."""
        config = pick(self.config, "seed", *sections, "evidence", "figures", "jobs")
        if "expertise" in sections:
            shipped = defaults()["datasets"]  # A null that cancels a shipped value has to stay.
            config["datasets"] = {
                name: {k: v for k, v in entry.items() if v or k in shipped.get(name, ())}
                for name, entry in self._chosen().items()
            }
        versions = {"perceptlab": __version__, "snakemake": code.version("snakemake")}
        versions["python"] = (
            code.version("python", True) if self.graph.conda else platform.python_version()
        )
        everything, checksums = ancestry(jobs), dict[str, str]()
        for job in everything:
            versions |= code.versions_of(job.rule, self.graph.conda)
            checksums |= job.checksums
        for section, name in (("expertise", "participants"), ("cost", "choices")):
            if section in sections and (table := config[section][name]):
                checksums[table] = self.graph.checksums.of(user_path(table))
        source = sorted({part for job in everything for part in code.digests_of(job.rule)})
        fetched = [job for job in everything if job.rule == "download"]
        settings: dict[str, Any] = {
            "config": config,
            "versions": versions | {"code digest": digest(source)},
            "checksums": checksums,
        }
        settings["urls"] = [job.settings["url"] for job in fetched]
        inputs: Inputs = {"archives": [job["archive"] for job in fetched]}
        return [*jobs, self.graph.add("record", settings, inputs, {"target": target})]

    def _with_page(self, target: str, jobs: list[Job], *sections: str) -> list[Job]:
        described = self._expertise.data.description()
        jobs = self._recorded(target, list(dict.fromkeys([*jobs, described])), *sections)
        wording = [*(PACKAGE / "report").glob("*.html"), *(PACKAGE / "report/captions").iterdir()]
        settings = {
            "target": target,
            "wording": digest(sorted(file.read_text("utf-8") for file in wording)),
        }
        settings["people"] = (
            "simulated" if target == "power" or not self._expertise.people else "participants"
        )
        place = "results" if target == "all" else f"results/{target}"
        inputs: Inputs = {
            "files": [job[EVERYTHING] for job in jobs if job.rule != "export_stimuli"]
        }
        return [*jobs, self.graph.add("page", settings, inputs, {"place": place}, megabytes=200)]
