"""Train a few networks of each size, and write their test accuracy after every epoch."""

from _job import Job

from typing import Any

from perceptlab.io.tables import writer
from perceptlab.models.expertise.category import load_categories
from perceptlab.models.expertise.settings import NetworkSettings
from perceptlab.papers.expertise.learning_curves.curves import learning_curves
from perceptlab.papers.expertise.learning_curves.settings import LearningCurves

snakemake: Any

with Job(snakemake) as job:
    network = job.setting("network", NetworkSettings)
    design = job.setting("design", LearningCurves)
    seed = job.setting("seed", int)
    faces, objects = load_categories(job.inputs["categories"])

    rows = learning_curves(faces, objects, network, design, seed)
    writer.write_rows(job.output["curves"], rows)
