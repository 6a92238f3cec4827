"""The data sets and draws that the population's jobs start from."""

from _job import Job

from collections.abc import Collection, Iterator
from itertools import groupby
from pathlib import Path

from perceptlab.models.expertise import saved
from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.settings import Scaling
from perceptlab.models.expertise.sources import Split, Vectors, load_vectors
from perceptlab.models.expertise.training import Snapshot
from perceptlab.papers.expertise.population import draws
from perceptlab.papers.expertise.population.settings import Control


class Draws:
    def __init__(self, job: Job) -> None:
        self._job, self.seed = job, job.setting("seed", int)
        self.sets = load_vectors(
            job.setting("names", list[str]), job.inputs["index"], job.inputs["vectors"]
        )
        self.own_split = [own.has_own_split for own in self.sets]
        self.scaling: Scaling = job.setting("scaling", Scaling)
        self.control: Control = job.setting("control", Control)

    def categories(self, wanted: Collection[int]) -> Iterator[tuple[int, list[Category]]]:
        """Tested under the headline condition, if the rule has that among its inputs."""
        job, tested = self._job, []
        if "tested" in job.inputs:
            files = job.inputs["tested_index"], job.inputs["tested"]
            tested = load_vectors(job.setting("tested_names", list[str]), *files)
        return draws.categories(
            job.input("draws"), self.sets, wanted, self.scaling, self.control, self.seed, tested
        )

    def with_networks(
        self, path: Path
    ) -> Iterator[tuple[int, dict[str, tuple[Vectors, Split]], Iterator[Snapshot]]]:
        """Each draw among some saved networks, with every data set's split."""
        for draw, snapshots in groupby(saved.load(path), lambda own: own.subjects[0]["draw"]):
            splits = next(draws.load(self._job.input("draws"), [draw]))[1]
            named = {own.name: (own, split) for own, split in zip(self.sets, splits, strict=True)}
            yield draw, named, snapshots
