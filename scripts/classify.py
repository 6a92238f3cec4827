from _job import Job

from typing import Any

from perceptlab.expertise import saved
from perceptlab.expertise.category import load_categories
from perceptlab.expertise.testing import score_subjects
from perceptlab.tables import writer

snakemake: Any

with Job(snakemake) as job:
    faces, objects = load_categories(job.inputs["categories"], job.setting("level", str))
    rows = score_subjects(saved.load(job.input("networks")), faces, objects)
    writer.write_rows(job.output["scores"], rows)
