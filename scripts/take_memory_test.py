from _job import Job

from typing import Any

import numpy as np

from perceptlab.io.tables import writer
from perceptlab.models.expertise import saved
from perceptlab.models.expertise.category import load_categories
from perceptlab.models.expertise.testing import score_subjects
from perceptlab.papers.expertise.memory.exemplars import memory_test

snakemake: Any

with Job(snakemake) as job:
    faces, objects = load_categories(job.inputs["categories"])
    named = zip((faces, *objects), job.inputs["tests"], strict=True)
    test = memory_test({category.name: dict(np.load(file)) for category, file in named})
    rows = score_subjects(saved.load(job.input("networks")), faces, objects, test)
    writer.write_rows(job.output["scores"], rows)
