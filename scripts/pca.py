from _job import Job

from typing import Any

import numpy as np

from perceptlab.models.expertise.pca import split
from perceptlab.models.expertise.settings import Pca, Sample
from perceptlab.models.expertise.sources import load_vectors

snakemake: Any

with Job(snakemake) as job:
    sets = load_vectors(job.setting("names", list[str]), job.inputs["index"], job.inputs["vectors"])
    settings, place = (
        job.setting("pca", Pca),
        [own.name for own in sets].index(job.setting("name", str)),
    )
    sample, inputs = job.setting("sample", Sample), job.setting("inputs", int)
    drawn = split(sets, sample, settings, inputs, job.setting("seed", int))[place]
    sets[place].category(drawn, settings.scaling).save(job.output["category"])
    np.savez(job.output["projection"], **drawn.projection._asdict() if drawn.projection else {})
