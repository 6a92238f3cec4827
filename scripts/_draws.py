"""Read the data sets and draws that the population's jobs start from."""

from _job import Job

from perceptlab.models.expertise.settings import Scaling
from perceptlab.models.expertise.sources import load_vectors
from perceptlab.papers.expertise.population.draws import DrawnSets
from perceptlab.papers.expertise.population.settings import Control


class Draws(DrawnSets):
    """A job's data sets, tested under the headline condition if its rule has that as an input."""

    def __init__(self, job: Job) -> None:
        names = job.setting("names", list[str])
        sets = load_vectors(names, job.inputs["index"], job.inputs["vectors"])
        test_sets = []
        if "tested" in job.inputs:
            tested_names = job.setting("tested_names", list[str])
            test_sets = load_vectors(tested_names, job.inputs["tested_index"], job.inputs["tested"])
        super().__init__(
            splits_file=job.input("draws"),
            sets=sets,
            scaling=job.setting("scaling", Scaling),
            control=job.setting("control", Control),
            seed=job.setting("seed", int),
            test_sets=test_sets,
        )
