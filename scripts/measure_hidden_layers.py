from _job import Job

from typing import Any

from perceptlab.io.tables import writer
from perceptlab.models.expertise import saved
from perceptlab.models.expertise.category import load_categories
from perceptlab.papers.expertise.representation.hidden_layers import hidden_layers

snakemake: Any

with Job(snakemake) as job:
    faces, (objects,) = load_categories(job.inputs["categories"])
    snapshots, plotted = saved.load(job.input("networks")), job.setting("components", list[int])
    points, distances = hidden_layers(snapshots, faces, objects, plotted)
    writer.write_rows(job.output["points"], points)
    writer.write_rows(job.output["distances"], distances)
