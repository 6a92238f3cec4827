from _job import Job

from typing import Any

from perceptlab.io.tables import writer
from perceptlab.models.expertise import saved
from perceptlab.models.expertise.category import load_categories
from perceptlab.models.expertise.testing import score_subjects

snakemake: Any

with Job(snakemake) as job:
    faces, objects = load_categories(job.inputs["categories"], job.setting("level", str))
    rows = score_subjects(saved.load(job.input("networks")), faces, objects)
    writer.write_rows(job.output["scores"], rows)
