from perceptlab.job import job

import json

import numpy as np

from perceptlab.images.generated import generate

with job:
    images, index = generate(**job.settings)
    np.save(job.output["images"], images)
    job.output["index"].write_text(json.dumps(index))
