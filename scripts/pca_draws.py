from _job import Job

from typing import Any

from perceptlab.models.expertise.pca import split
from perceptlab.models.expertise.settings import Pca, Sample
from perceptlab.models.expertise.sources import load_vectors
from perceptlab.papers.expertise.population import draws

snakemake: Any

with Job(snakemake) as job:
    sets = load_vectors(job.setting("names", list[str]), job.inputs["index"], job.inputs["vectors"])
    sample, settings, seed = (
        job.setting("sample", Sample),
        job.setting("pca", Pca),
        job.setting("seed", int),
    )
    inputs = job.setting("inputs", int)
    samples = (sample.model_copy(update={"draw": n}) for n in range(job.setting("draws", int)))
    draws.save(job.output["draws"], (split(sets, own, settings, inputs, seed) for own in samples))
