"""Split the data sets anew for each of the population's draws, and fit each draw's PCA."""

from _job import Job

from typing import Any

from perceptlab.models.expertise.pca import draw_splits
from perceptlab.models.expertise.settings import Pca, Sample
from perceptlab.models.expertise.sources import load_vectors
from perceptlab.papers.expertise.population import splits

snakemake: Any

with Job(snakemake) as job:
    names = job.setting("names", list[str])
    sets = load_vectors(names, job.inputs["index"], job.inputs["vectors"])
    samples = splits.samples(job.setting("sample", Sample), job.setting("draws", int))
    pca = job.setting("pca", Pca)
    input_count = job.setting("input_count", int)
    seed = job.setting("seed", int)

    draws = (draw_splits(sets, sample, pca, input_count, seed) for sample in samples)
    splits.save(job.output["draws"], draws)
