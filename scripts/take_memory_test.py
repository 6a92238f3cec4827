from _job import Job

from typing import Any

import numpy as np

from perceptlab.expertise import saved
from perceptlab.expertise.category import load_categories
from perceptlab.expertise.memory.exemplars import memory_test
from perceptlab.expertise.testing import score_subjects
from perceptlab.tables import writer

snakemake: Any

with Job(snakemake) as job:
    faces, objects = load_categories(job.inputs["categories"])
    named = zip((faces, *objects), job.inputs["tests"], strict=True)
    test = memory_test({category.name: dict(np.load(file)) for category, file in named})
    rows = score_subjects(saved.load(job.input("networks")), faces, objects, test)
    writer.write_rows(job.output["scores"], rows)
