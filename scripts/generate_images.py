"""Draw one of the generated data sets, and write its images and their index."""

from _job import Job

import json
from typing import Any

import numpy as np

from perceptlab.io.datasets.generated import generate

snakemake: Any

with Job(snakemake) as job:
    kind = job.setting("kind", str)
    seed = job.setting("seed", int)
    size = job.setting("size", int)
    n_classes, images_per_class = job.setting("counts", tuple[int, int])

    images, index = generate(kind, seed, size, n_classes, images_per_class)

    np.save(job.output["images"], images)
    job.output["index"].write_text(json.dumps(index))
