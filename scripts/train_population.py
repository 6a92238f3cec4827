from _job import Job

from collections.abc import Iterator
from typing import Any

import numpy as np

from _draws import Draws
from perceptlab.models.expertise import saved
from perceptlab.models.expertise.category import basic_level
from perceptlab.models.expertise.settings import Network
from perceptlab.models.expertise.training import Snapshot
from perceptlab.papers.expertise.population import quantiles, scores, training
from perceptlab.papers.expertise.population.settings import Run

snakemake: Any

with Job(snakemake) as job:
    run, network, draws = job.setting("run", Run), job.setting("network", Network), Draws(job)
    numbers = {draw: range(start, stop) for draw, start, stop in run.pieces}
    levels, tested = training.levels(run), list[scores.Draw]()
    kept = levels[quantiles.nearest(levels, np.array(run.saved_epochs))]

    def to_save() -> Iterator[Snapshot]:
        for draw, (faces, *objects) in draws.categories(numbers):
            fixed = draws.own_split
            if job.setting("level", str) == "basic":
                objects, fixed = [basic_level(objects)], [fixed[0], all(fixed[1:])]
            tally = training.Tally(faces, objects)
            trained = training.snapshots(
                run, draw, numbers[draw], faces, objects, network, draws.seed
            )
            yield from (own for own in tally.tested(trained) if own.epochs[0] in kept)
            tested.append(tally.draw(draw, fixed))
            job.progress(f"Trained draw {draw}.")

    saved.save(job.output["networks"], to_save())
    scores.save(job.output["scores"], tested)
