"""Draw one category's memory test for Experiment 1's cohort."""

from _job import Job

from typing import Any

import numpy as np

from perceptlab.io.tables import writer
from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.projection import Projection
from perceptlab.models.expertise.settings import Scaling
from perceptlab.papers.expertise.memory import exemplars
from perceptlab.papers.expertise.memory.settings import Memory

snakemake: Any

with Job(snakemake) as job:
    settings = job.setting("memory", Memory)
    seed = job.setting("seed", int)
    scaling: Scaling = job.setting("scaling", Scaling)
    category = Category.load(job.input("category"))
    projection = Projection.load(job.input("projection"))
    noisy_inputs = None
    if "noisy" in job.inputs and projection:
        noisy_features = np.load(job.input("noisy"), mmap_mode="r")
        noisy_inputs = projection.apply(noisy_features, scaling)

    design = exemplars.design_cohort_test(category, settings, seed)
    materials = exemplars.materials(category, design, noisy_inputs)
    row = exemplars.describe(category.name, design, settings, has_noise=noisy_inputs is not None)

    exemplars.save_materials(job.output["test"], materials)
    writer.write_rows(job.output["trials"], [row])
