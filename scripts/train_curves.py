from _job import Job

from typing import Any

from perceptlab.io.tables import writer
from perceptlab.models.expertise.category import load_categories
from perceptlab.models.expertise.settings import Network
from perceptlab.papers.expertise.learning_curves.curves import learning_curves
from perceptlab.papers.expertise.learning_curves.settings import LearningCurves

snakemake: Any

with Job(snakemake) as job:
    faces, objects = load_categories(job.inputs["categories"])
    network, design = job.setting("network", Network), job.setting("design", LearningCurves)
    rows = learning_curves(faces, objects, network, design, job.setting("seed", int))
    writer.write_rows(job.output["curves"], rows)
