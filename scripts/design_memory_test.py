from _job import Job

from typing import Any

import numpy as np

from perceptlab.base.streams import stream
from perceptlab.io.tables import writer
from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.projection import Projection
from perceptlab.models.expertise.settings import Scaling
from perceptlab.papers.expertise.memory import exemplars
from perceptlab.papers.expertise.memory.settings import Memory

snakemake: Any

with Job(snakemake) as job:
    settings, category = job.setting("memory", Memory), Category.load(job.input("category"))
    random = stream(job.setting("seed", int), "memory", category.name)
    design, noisy = exemplars.design_test(category, settings, random), None
    if "noisy" in job.inputs and (projection := Projection.load(job.input("projection"))):
        features = np.load(job.input("noisy"), mmap_mode="r")
        noisy = projection.apply(features, job.setting("scaling", Scaling))
    np.savez(job.output["test"], allow_pickle=False, **exemplars.materials(category, design, noisy))

    summary = {
        "category": category.name,
        "classes": "novel" if design.novel else "trained",
        "targets": len(design.studied) // settings.study_images,
        "trials": len(design.probes),
        "noisy_trials": 0 if noisy is None else len(design.probes[design.noisy]),
        "probe_images": len(np.unique(design.probes)),
    }
    writer.write_rows(job.output["trials"], [summary])
