"""The jobs of the expertise study."""

import math
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from perceptlab.common import Settings
from perceptlab.planning.data import Data, pick, user_path
from perceptlab.planning.graph import Graph, Inputs, Job, Output

_SECONDS_PER_SUBJECT = 0.05  # Several times the usual, so that slow nodes and larger sets fit.


@cache
def _participants(
    graph: Graph, path: Path, scales: tuple[tuple[str, Any], ...], span: tuple[float, ...]
) -> list[dict[str, Any]]:
    from perceptlab.tables.behaviour import read_participants

    return read_participants(path, dict(scales), list(span))


class Expertise:
    """Plans one config. `root` is where its tables go: results, or a variant's own folder."""

    def __init__(self, graph: Graph, config: Settings, root: str = "results") -> None:
        self.graph, self.config, self.settings = graph, config, config["expertise"]
        self.at = {"root": root}
        self.data = Data(graph, config)

    @cached_property
    def people(self) -> list[dict[str, Any]]:
        if not self.settings["participants"]:
            return []
        scales, span = self.settings["scales"].items(), self.settings["mapping"]["experience_range"]
        return _participants(
            self.graph, user_path(self.settings["participants"]), tuple(scales), tuple(span)
        )

    def _batches(self, count: int) -> list[list[int]]:
        size = self.config["jobs"]["subjects"]
        return [[start, min(start + size, count)] for start in range(0, count, size)]

    def simulated_cohort(self, count: int) -> Iterator[Settings]:
        design, mapping = self.settings["moderation"], self.settings["mapping"]
        experience = {**design["experience"], "range": mapping["experience_range"]}
        for numbers in self._batches(count):
            simulated = {"cfmt": design["cfmt"], "experience": experience}
            yield {"numbers": numbers, "simulated": simulated, "mapping": mapping}

    def cohort(self) -> Iterator[Settings]:
        """Experiment 1's subjects, in batches."""
        if not self.people:
            yield from self.simulated_cohort(self.settings["moderation"]["subjects"])
        for start, end in self._batches(len(self.people)):
            people = [pick(person, "id", "cfmt", "experience") for person in self.people[start:end]]
            yield {"people": people, "mapping": self.settings["mapping"]}

    def training(self, experiment: str, most_epochs: int | None = None) -> dict[str, Any]:
        """What every training job is told. By default the rating scale sets `most_epochs`."""
        mapping = self.settings["mapping"]
        most = most_epochs or math.ceil(
            mapping["epochs_per_experience"] * mapping["experience_range"][1]
        )
        span = most if self.settings[experiment]["experience_as"] == "frequency" else None
        return {"seed": self.config["seed"], "network": self.settings["network"], "span": span}

    def train(
        self, cohort: Iterator[Settings], settings: Settings, inputs: Inputs, rule: str = "train"
    ) -> list[Output]:
        """One job for each batch. Returns their tables of scores."""
        tables = []
        for batch in cohort:
            count = len(batch["people"]) if "people" in batch else len(range(*batch["numbers"]))
            facts: Settings = {
                "megabytes": 100 + count / 200,
                "seconds": count * _SECONDS_PER_SUBJECT,
            }
            job = self.graph.add(
                rule, {"cohort": batch, "level": "subordinate", **settings}, inputs, **facts
            )
            tables.append(job["scores"])
        return tables

    def label(self, *names: str, simulated: bool = False) -> str:
        people = (
            "simulated people"
            if simulated or not self.people
            else "one network for each participant"
        )
        return f"{self.data.describe(*names)}; {people}"

    def grouping(self) -> dict[str, Any]:
        """What every analysis of Experiment 1's groups is told."""
        edges = self.settings["moderation"]["group_edges"]
        return {
            "group_edges": edges,
            "confidence": self.config["evidence"]["confidence"],
            "data": self.label(),
        }

    def analyse(
        self, rule: str, settings: Settings, inputs: Inputs, at: dict[str, str] | None = None
    ) -> Job:
        rows = (
            sum(o.job.seconds for v in inputs.values() if isinstance(v, list) for o in v)
            / _SECONDS_PER_SUBJECT
        )
        return self.graph.add(
            rule,
            settings,
            inputs,
            self.at if at is None else at,
            megabytes=rows / 250,
            seconds=rows / 100,
        )

    def moderation(self) -> Job:
        scores = self.train(
            self.cohort(), self.training("moderation"), self.data.categories(self.data.objects)
        )
        settings = (
            self.grouping()
            | pick(self.settings, "scoring")
            | pick(self.config["evidence"], "r2_margin")
        )
        return self.analyse("analyse_moderation", settings, {"scores": scores})

    def own_scores(self) -> Job | None:
        """The regression on the participants themselves, if they have VET scores."""
        if not (self.people and "vet" in self.people[0]):
            return None
        settings = {"people": self.people, **pick(self.grouping(), "group_edges", "confidence")}
        return self.graph.add("analyse_people", settings, at={})

    def single_category(self) -> Job:
        design, scores = self.settings["single_category"], []
        levels = pick(design, "hidden", "epochs", "hidden_sd", "epochs_sd")
        training = self.training("single_category", max(design["epochs"]))
        for name in self.data.objects:
            cohort = (
                {"numbers": n, "levels": levels, "category": name}
                for n in self._batches(design["subjects"])
            )
            scores += self.train(cohort, training, self.data.categories([name]))
        settings = {
            "epochs": design["epochs"],
            "data": self.label(simulated=True),
            **pick(self.settings, "scoring"),
        }
        settings |= pick(self.config["evidence"], "confidence", "r2_margin")
        return self.analyse("analyse_single_category", settings, {"scores": scores})

    def representation(self) -> Job:
        design, objects = self.settings["representation"], self.data.objects
        name = design["category"] or next(
            (n for n in objects if n.lower().endswith("cars")), objects[0]
        )
        settings = self.training("representation", max(design["object_epochs"]))
        settings["design"] = pick(
            design, "hidden", "networks", "face_epochs", "object_epochs", "components"
        )
        settings["network"] = {
            k: v
            for k, v in settings["network"].items()
            if k not in ("face_epochs", "stop_error", "error")
        }
        trained = self.graph.add(
            "train_representation",
            settings,
            self.data.categories([name]),
            megabytes=100,
            seconds=60,
        )
        settings = {
            "confidence": self.config["evidence"]["confidence"],
            "data": self.data.describe(self.data.faces, name),
        }
        return self.analyse(
            "analyse_representation", settings, {n: trained[n] for n in ("points", "distances")}
        )

    def learning_curves(self) -> Job:
        settings = {
            "seed": self.config["seed"],
            "network": self.settings["network"],
            "design": self.settings["learning_curves"],
        }
        return self.graph.add(
            "train_curves",
            settings,
            self.data.categories(self.data.objects),
            at={},
            megabytes=100,
            seconds=60,
        )

    def analyses(self) -> list[Job]:
        """The jobs that judge the paper's claims."""
        return [self.moderation(), self.single_category(), self.representation()]

    def plot(self, rule: str, table: Job, *names: str, **settings: Any) -> Job:
        """A job that draws the tables `names` of the job `table`."""
        inputs: Inputs = {name: table[name] for name in names} | settings.pop("inputs", {})
        settings = {
            "figures": self.config["figures"],
            "data": table.settings.get("data") or self.data.describe(),
            **settings,
        }
        return self.graph.add(rule, settings, inputs, at={}, megabytes=100 + table.megabytes)

    def study(self) -> list[Job]:
        """Everything in the target `expertise`."""
        moderation, single, representation = self.analyses()
        people, curves, described = (
            self.own_scores(),
            self.learning_curves(),
            self.data.description(),
        )
        own: Inputs = (
            {name: people[name] for name in ("people", "people_regression")} if people else {}
        )
        pictured = [name for name in self.data.names if self.data.kinds[name] != "features"]
        images: Inputs = {"images": [self.data.sources[name]["images"] for name in pictured]}
        plots = [
            self.plot(
                "plot_moderation",
                moderation,
                "subjects",
                "regression",
                "category_regression",
                inputs=own,
            ),
            self.plot("plot_single_category", single, "regression"),
            self.plot(
                "plot_representation",
                representation,
                "points",
                "distances",
                components=self.settings["representation"]["components"],
            ),
            self.plot("plot_curves", curves, "curves", **pick(self.settings, "scoring")),
            self.plot(
                "plot_data",
                described,
                "index",
                inputs=images,
                pictured=pictured,
                gabor=self.data.gabor,
            ),
        ]
        return [
            moderation,
            *([people] if people else []),
            single,
            representation,
            curves,
            described,
            *plots,
        ]
