from _job import Job

import json
from typing import Any

import numpy as np

from perceptlab.io.datasets.generated import generate

snakemake: Any

with Job(snakemake) as job:
    kind, seed, size = job.setting("kind", str), job.setting("seed", int), job.setting("size", int)
    images, index = generate(kind, seed, size, *job.setting("counts", tuple[int, int]))
    np.save(job.output["images"], images)
    job.output["index"].write_text(json.dumps(index))
