"""Place the training images in a plane of each saved hidden layer, and measure their distances."""

from _job import Job

from typing import Any

from perceptlab.io.tables import writer
from perceptlab.models.expertise import saved
from perceptlab.models.expertise.category import load_categories
from perceptlab.papers.expertise.representation.hidden_layers import measure_hidden_layers

snakemake: Any

with Job(snakemake) as job:
    components = job.setting("components", list[int])
    faces, (objects,) = load_categories(job.inputs["categories"])
    snapshots = saved.load(job.input("networks"))

    measurements = measure_hidden_layers(snapshots, faces, objects, components)
    writer.write_rows(job.output["points"], measurements.points)
    writer.write_rows(job.output["distances"], measurements.distances)
