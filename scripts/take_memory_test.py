"""Give a batch of the cohort's saved networks the memory tests."""

from _job import Job

from typing import Any

from perceptlab.io.tables import writer
from perceptlab.models.expertise import saved
from perceptlab.models.expertise.category import load_categories
from perceptlab.models.expertise.scoring import score_subjects
from perceptlab.papers.expertise.memory import exemplars

snakemake: Any

with Job(snakemake) as job:
    faces, objects = load_categories(job.inputs["categories"])
    materials = {
        category.name: exemplars.load_materials(file)
        for category, file in zip([faces, *objects], job.inputs["tests"], strict=True)
    }
    snapshots = saved.load(job.input("networks"))

    rows = score_subjects(snapshots, faces, objects, exemplars.memory_test(materials))
    writer.write_rows(job.output["scores"], rows)
