from perceptlab.job import job

import numpy as np

from perceptlab.expertise import training
from perceptlab.expertise.category import Category
from perceptlab.expertise.exemplars import memory_test
from perceptlab.tables import writer

with job:
    faces, *objects = map(Category.load, job.input["categories"])
    named = zip((faces, *objects), job.input["tests"], strict=True)
    test = memory_test({category.name: dict(np.load(file)) for category, file in named})
    rows = training.simulate_batch(faces, objects, job.settings, test, job.progress)
    writer.write_rows(job.output["scores"], rows)
