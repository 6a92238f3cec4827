from perceptlab.job import job

import numpy as np

from perceptlab.expertise.gabor import Bank

with job:
    images = np.load(job.input["images"], mmap_mode="r")
    np.save(job.output["vectors"], Bank(**job.settings)(images))
