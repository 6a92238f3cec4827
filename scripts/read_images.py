from perceptlab.job import job

import json

import numpy as np

from perceptlab.images.dataset import read_dataset

with job:
    source = {"path": job.input.get("archive"), **job.settings["source"]}
    images, index = read_dataset(source, job.settings["size"], job.settings["copy_tolerance"])
    np.save(job.output["images"], images)
    job.output["index"].write_text(json.dumps(index))
