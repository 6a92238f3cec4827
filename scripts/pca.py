"""Draw one data set's training and test images, and reduce their features to network inputs."""

from _job import Job

from typing import Any

from perceptlab.models.expertise.pca import draw_splits
from perceptlab.models.expertise.projection import save_projection
from perceptlab.models.expertise.settings import Pca, Sample
from perceptlab.models.expertise.sources import load_vectors

snakemake: Any

with Job(snakemake) as job:
    dataset = job.setting("dataset", str)
    fitted_on = job.setting("fitted_on", list[str])  # A pooled PCA needs the other sets too.
    sample = job.setting("sample", Sample)
    settings = job.setting("pca", Pca)
    input_count = job.setting("input_count", int)
    seed = job.setting("seed", int)
    data_sets = load_vectors(fitted_on, job.inputs["index"], job.inputs["vectors"])

    position = fitted_on.index(dataset)
    draw = draw_splits(data_sets, sample, settings, input_count, seed)[position]
    category = data_sets[position].category(draw, settings.scaling)
    category.save(job.output["category"])
    save_projection(job.output["projection"], draw.projection)
