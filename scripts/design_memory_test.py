from _job import Job

from typing import Any

import numpy as np

from perceptlab.expertise.category import Category
from perceptlab.expertise.gabor import Bank
from perceptlab.expertise.memory.exemplars import add_noise, design_test
from perceptlab.expertise.memory.settings import Memory
from perceptlab.expertise.projection import Projection
from perceptlab.expertise.settings import Gabor, Pca
from perceptlab.streams import stream
from perceptlab.tables import writer

snakemake: Any

with Job(snakemake) as job:
    settings, category = job.setting("memory", Memory), Category.load(job.input("category"))
    random = stream(job.setting("seed", int), "memory", category.name)
    design = design_test(category, settings, random)
    probes = category.inputs[design.probes]
    noisy = design.probes[design.noisy if "images" in job.inputs else slice(0)]
    if noisy.size:
        images = np.load(job.input("images"), mmap_mode="r")[noisy.ravel()]
        bank = Bank(images.shape[1], job.setting("gabor", Gabor))
        filtered = bank(add_noise(images, settings.noise, random))
        inputs = Projection(**np.load(job.input("projection"))).apply(
            filtered, job.setting("pca", Pca).scaling
        )
        probes[design.noisy] = inputs.reshape(*noisy.shape, -1)
    np.savez(job.output["test"], studied=category.inputs[design.studied], probes=probes)

    summary = {
        "category": category.name,
        "classes": "novel" if design.novel else "trained",
        "targets": len(design.studied) // settings.study_images,
        "trials": len(probes),
        "noisy_trials": len(noisy),
        "probe_images": len(np.unique(design.probes)),
    }
    writer.write_rows(job.output["trials"], [summary])
