"""Test a batch of saved networks on the held-out images, under both scorings."""

from _job import Job

from typing import Any

from perceptlab.io.tables import writer
from perceptlab.models.expertise import saved
from perceptlab.models.expertise.category import load_categories
from perceptlab.models.expertise.scoring import score_subjects

snakemake: Any

with Job(snakemake) as job:
    level = job.setting("level", str)
    faces, objects = load_categories(job.inputs["categories"], level)
    snapshots = saved.load(job.input("networks"))

    rows = score_subjects(snapshots, faces, objects)
    writer.write_rows(job.output["scores"], rows)
