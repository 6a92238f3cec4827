from _job import Job

from typing import Any

import numpy as np

from perceptlab.expertise.gabor import Bank
from perceptlab.expertise.settings import Gabor

snakemake: Any

with Job(snakemake) as job:
    bank = Bank(job.setting("size", int), job.setting("gabor", Gabor))
    np.save(job.output["vectors"], bank(np.load(job.input("images"), mmap_mode="r")))
