"""The jobs of the cost study."""

import json
from pathlib import Path

from perceptlab.common import InputError, Settings
from perceptlab.cost import designs
from perceptlab.images import files
from perceptlab.planning import code
from perceptlab.planning.data import pick, user_path
from perceptlab.planning.graph import Graph, Inputs, Job, digest

_DATA = "generated stimuli (our reconstructions)"


class Cost:
    """Plans one config. `root` is where its tables go: results, or a variant's own folder."""

    def __init__(self, graph: Graph, config: Settings, root: str = "results") -> None:
        self.graph, self.config, self.settings, self.root = graph, config, config["cost"], root
        self.confidence = pick(config["evidence"], "confidence")
        self.drawn = {name: self._draw(name) for name in designs.FACTORS}

    def _draw(self, experiment: str) -> list[Job]:
        stimuli, count, size = (
            self.settings["stimuli"],
            self.settings["patterns"],
            self.config["jobs"]["pictures"],
        )
        geometry, checksums = dict(stimuli[experiment]), {}
        if geometry.get("photograph"):
            path = user_path(geometry["photograph"])
            geometry["photograph"], checksums = (
                str(path),
                {str(path): self.graph.checksums.of(path)},
            )
        settings = {
            "experiment": experiment,
            "conditions": designs.conditions(experiment),
            "geometry": geometry,
            "checksums": checksums,
        }
        settings |= (
            pick(stimuli, "pixels", "width_mm")
            | pick(self.settings, "image_size")
            | pick(self.config, "seed")
        )
        facts = {
            "checksums": checksums,
            "megabytes": 100 + stimuli["pixels"] ** 2 * 8e-5,
            "seconds": size * stimuli["pixels"] ** 2 * 2e-6,
        }
        batches = ([start, min(start + size, count)] for start in range(0, count, size))
        return [
            self.graph.add("draw_stimuli", {**settings, "numbers": numbers}, **facts)
            for numbers in batches
        ]

    def _score(self, batch: Job, starts: int) -> Job:
        model, size, count = (
            self.settings["model"],
            self.settings["image_size"],
            self.config["jobs"]["pictures"],
        )
        values = (size * model["patch"]) ** 2
        facts = {
            "megabytes": 100 + values * 6e-5 + count * size**2 * 6e-5,
            "seconds": count * 6 * starts * values * 3e-8,
        }
        settings = {"seed": self.config["seed"], "starts": starts, "model": model}
        return self.graph.add("score_pictures", settings, {"pictures": batch["pictures"]}, **facts)

    def _scored(self, experiment: str) -> list[Job]:
        return [
            self._score(batch, self.settings["starts_per_pattern"])
            for batch in self.drawn[experiment]
        ]

    def experiment(self, name: str) -> Job:
        inputs: Inputs = {"scores": [job["scores"] for job in self._scored(name)]}
        at = {"root": self.root, "experiment": name}
        megabytes = self.settings["patterns"] * self.settings["starts_per_pattern"] / 200
        return self.graph.add(
            "analyse_patterns",
            {"experiment": name, **self.confidence},
            inputs,
            at,
            megabytes=megabytes,
        )

    def comparison(self) -> Job:
        """The job that judges the paper's claims."""
        settings = {
            "data": _DATA,
            **pick(self.config, "seed"),
            **pick(self.config["evidence"], "confidence", "resamples"),
        }
        inputs: Inputs = {
            "patterns": [self.experiment(name)["patterns"] for name in designs.FACTORS]
        }
        megabytes = self.settings["patterns"] * settings["resamples"] * 2e-4
        return self.graph.add(
            "compare_with_bees", settings, inputs, {"root": self.root}, megabytes=megabytes
        )

    def _read(self, pictures: dict[str, Path]) -> list[Job]:
        """Batches that hold all of `pictures`, given by checksum, and read none a second time."""
        software = (
            code.digests_of("read_pictures"),
            code.versions_of("read_pictures", self.graph.conda),
        )
        reading, waiting, batches = (
            digest(software, self.settings["image_size"]),
            dict(pictures),
            [],
        )
        # Finished batches stay as they are, whatever has become of their other pictures.
        for index in sorted(Path("work/read_pictures").glob(f"{reading}_*/checksums.json")):
            if [waiting.pop(c) for c in json.loads(index.read_text()) if c in waiting]:
                batches.append(Job("read_pictures", index.parent.name, {"key": index.parent.name}))
        size, names = self.config["jobs"]["pictures"], sorted(waiting)
        for start in range(0, len(names), size):
            members = names[start : start + size]
            key = f"{reading}_{digest(members)}"
            settings = {
                "files": {c: str(waiting[c]) for c in members},
                **pick(self.settings, "image_size"),
            }
            job = Job("read_pictures", key, {"key": key}, settings, megabytes=500, seconds=2 * size)
            batches.append(self.graph.include(job))
        return sorted(batches, key=lambda job: job.key)

    def own_pictures(self) -> list[Job]:
        folder = user_path(self.settings["images"])
        if not folder.is_dir():
            raise InputError(
                f"cost.images is {folder}, which is not a folder. Paths start at {Path.cwd()}."
            )
        found = files.walk(folder)
        names = {
            name: self.graph.checksums.of(found[name])
            for name in files.pictures_among(list(found), folder)
        }
        scored = [
            self._score(batch, self.settings["starts"])
            for batch in self._read({c: found[n] for n, c in names.items()})
        ]
        ranked = self.graph.add(
            "rank_pictures",
            {"pictures": names, **self.confidence},
            {"scores": [job["scores"] for job in scored]},
            at={},
            checksums={str(folder): digest(names)},
            megabytes=len(names) * self.settings["starts"] / 1500,
        )
        figures = pick(self.config, "figures")
        inputs: Inputs = {
            "ranking": ranked["ranking"],
            "examples": [job["examples"] for job in scored],
        }
        jobs = [
            ranked,
            self.graph.add(
                "plot_pictures", {**figures, "data": "your pictures"}, inputs, at={}, megabytes=100
            ),
        ]
        if self.settings["choices"]:
            from perceptlab.tables.behaviour import read_choices

            trials = read_choices(
                user_path(self.settings["choices"]), names, folder.absolute().name
            )
            tested = self.graph.add(
                "analyse_choices",
                {"trials": trials, **self.confidence},
                {"ranking": ranked["ranking"]},
                at={},
            )
            inputs = {name: tested[name] for name in ("pairs", "prediction")}
            jobs += [
                tested,
                self.graph.add(
                    "plot_choices", {**figures, "data": "your pictures and choices"}, inputs, at={}
                ),
            ]
        return jobs

    def study(self) -> list[Job]:
        """Everything in the target `cost`."""
        jobs = [self.comparison()]
        for name, batches in self.drawn.items():
            tables, at = self.experiment(name), {"experiment": name}
            saved = self.graph.add(
                "export_stimuli", {}, {"files": [batch["files"] for batch in batches]}, at
            )
            inputs: Inputs = {table: tables[table] for table in ("patterns", "conditions")}
            inputs |= {"examples": self._scored(name)[0]["examples"], "files": batches[0]["files"]}
            plot = self.graph.add(
                "plot_patterns",
                {**pick(self.config, "figures"), "data": _DATA, **at},
                inputs,
                at,
                megabytes=100,
            )
            jobs += [tables, saved, plot]
        return jobs + (self.own_pictures() if self.settings["images"] else [])
