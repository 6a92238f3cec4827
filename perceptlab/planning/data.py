"""The jobs that take a data set from its source to network inputs."""

from functools import cache
from pathlib import Path
from typing import Any

from perceptlab import limits
from perceptlab.common import InputError, Settings
from perceptlab.images import checksums
from perceptlab.planning.graph import Graph, Inputs, Job, digest


def source_kind(dataset: Settings) -> str | None:
    """The key that counts. A user's own source wins over what a shipped entry had."""
    return next(
        (k for k in ("path", "manifest", "features", "url", "generated") if dataset[k]), None
    )


def user_path(text: str) -> Path:
    return Path(text).expanduser()


def pick(settings: Settings, *names: str) -> dict[str, Any]:
    return {name: settings[name] for name in names}


def download(graph: Graph, name: str, dataset: Settings) -> Job:
    # Keyed by address alone, and left out of the graph once it is there: no change to code or
    # environment may send a cluster with no network back to the makers.
    key = digest(dataset["url"], dataset["sha256"])
    job = Job("download", key, {"key": key}, {"name": name, **pick(dataset, "url", "sha256")})
    return job if Path("downloads", key, "archive").exists() else graph.include(job)


@cache
def _checksum(graph: Graph, path: Path, manifest: bool, pattern: str | None) -> tuple[str, int]:
    """One checksum for a source, and roughly how many images it holds."""
    found = checksums.members(path, manifest, pattern)
    count = path.stat().st_size // 20_000 if "" in found else len(found)
    return checksums.of_members(found, graph.checksums.of), count


class Data:
    """One config's data sets."""

    def __init__(self, graph: Graph, config: Settings) -> None:
        self.graph, self.config, self.settings = graph, config, config["expertise"]
        self.faces, self.objects = self.settings["faces"], self.settings["objects"]
        self.names = [self.faces, *self.objects]
        self.kinds = {name: source_kind(config["datasets"][name]) for name in self.names}
        self.sources = {name: self._source(name) for name in self.names}
        self.gabor = {"size": self.settings["image_size"], **self.settings["gabor"]}
        self.vectors = {name: self._vectors(name) for name in self.names}

    def describe(self, *names: str) -> str:
        """The data sets in words, for tables and figures."""
        kinds = {name: self.kinds[name] for name in names or self.names}
        made = [name for name, kind in kinds.items() if kind == "generated"]
        parts = [", ".join(name for name in kinds if name not in made)]
        parts += [f"generated images ({', '.join(made)})"] if made else []
        return "; ".join(part for part in parts if part)

    def _source(self, name: str) -> Job:
        dataset, kind, size = (
            self.config["datasets"][name],
            self.kinds[name],
            self.settings["image_size"],
        )
        if kind is None:
            raise InputError(
                f"The data set '{name}' has no source. Set datasets.{name}.path to your copy of it."
            )
        if kind == "generated":
            return self._generated(dataset["generated"])
        settings = {"size": size, **pick(self.settings, "copy_tolerance")}
        naming = pick(dataset, "pattern", "mask")
        if kind == "url":
            archive = download(self.graph, name, dataset)["archive"]
            settings["source"] = {**naming, "name": dataset["url"]}
            return self.graph.add(
                "read_images", settings, {"archive": archive}, megabytes=500, seconds=300
            )
        path = user_path(dataset[kind])
        if not path.exists():
            raise InputError(
                f"datasets.{name}.{kind} is {path}, which does not exist. "
                f"Paths start at {Path.cwd()}."
            )
        checksum, count = _checksum(self.graph, path, kind == "manifest", dataset["pattern"])
        facts: Settings = {"checksums": {str(path): checksum}, "seconds": count / 5}
        if kind == "features":
            return self.graph.add(
                "read_features",
                {"path": str(path), "checksum": checksum},
                megabytes=count / 15,
                **facts,
            )
        settings["source"] = {
            kind: str(path),
            "name": str(path),
            **(naming if kind == "path" else {}),
        }
        settings["checksum"] = checksum
        megabytes = 500 + min(count, limits.FILES) * size**2 * 2e-6
        return self.graph.add("read_images", settings, megabytes=megabytes, **facts)

    def _generated(self, kind: str) -> Job:
        sample, size = self.settings["sample"], self.settings["image_size"]
        counts = {
            k: n if sample[k] == "all" else max(n, sample[k])
            for k, n in self.settings["generated"].items()
        }
        count = counts["classes"] * counts["images"]
        if count > (most := min(limits.FILES, limits.SET_PIXELS // size**2)):
            raise InputError(
                f"A generated set can have at most {most:,} images. "
                "Lower expertise.generated or expertise.sample."
            )
        settings = {"kind": kind, "seed": self.config["seed"], "size": size, **counts}
        return self.graph.add(
            "generate_images",
            settings,
            megabytes=count * size**2 * 2e-6,
            seconds=count * size**2 * 2e-7,
        )

    def _vectors(self, name: str) -> Job:
        source = self.sources[name]
        if self.kinds[name] == "features":
            return source
        return self.graph.add(
            "gabor", self.gabor, {"images": source["images"]}, megabytes=source.megabytes * 2
        )

    def features(self, name: str, pooled: bool = False) -> Job:
        """The job that splits a set and projects it. Its PCA may be fitted on other sets too."""
        names, pca = [name], None
        if self.kinds[name] != "features":
            pca = pick(self.settings["pca"], "components", "scaling")
            if pooled or self.settings["pca"]["fit"] == "pooled":
                names = [other for other in self.names if self.kinds[other] != "features"]
        settings = {
            "name": name,
            "names": names,
            "pca": pca,
            "seed": self.config["seed"],
            **pick(self.settings, "sample"),
        }
        inputs: Inputs = {
            "vectors": [self.vectors[other]["vectors"] for other in names],
            "index": [self.sources[other]["index"] for other in names],
        }
        megabytes = sum(self.vectors[other].megabytes for other in names)
        return self.graph.add("fit_features", settings, inputs, megabytes=megabytes)

    def categories(self, objects: list[str], pooled: bool = False) -> Inputs:
        """What a training job reads: the faces first, then the objects."""
        return {
            "categories": [
                self.features(name, pooled)["category"] for name in (self.faces, *objects)
            ]
        }

    def description(self) -> Job:
        origins = []
        for name, kind in self.kinds.items():
            dataset = self.config["datasets"][name]
            source = "drawn by perceptlab" if kind == "generated" else dataset[kind]
            origins.append(
                {"dataset": name, "kind": kind, "source": source, "credit": dataset["credit"] or ""}
            )
        inputs: Inputs = {"index": [job["index"] for job in self.sources.values()]}
        return self.graph.add(
            "describe_data", {"origins": origins}, inputs | self.categories(self.objects), at={}
        )
