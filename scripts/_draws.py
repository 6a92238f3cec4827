"""The data sets and draws that the population's jobs start from."""

from _job import Job

from collections.abc import Collection, Iterator

from perceptlab.expertise.category import Category
from perceptlab.expertise.population import draws
from perceptlab.expertise.population.settings import Control
from perceptlab.expertise.settings import Scaling
from perceptlab.expertise.sources import load_vectors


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
        path = self._job.input("draws")
        return draws.categories(path, self.sets, wanted, self.scaling, self.control, self.seed)
