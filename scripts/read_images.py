from perceptlab.job import job

import json
from pathlib import Path

import numpy as np

from perceptlab.images.checksums import confirm
from perceptlab.images.dataset import read_dataset

with job:
    source = {"path": job.input.get("archive"), **job.settings["source"]}
    images, index = read_dataset(source, job.settings["size"], job.settings["copy_tolerance"])
    if checksum := job.settings.get("checksum"):
        confirm(Path(source["name"]), checksum, "manifest" in source, source.get("pattern"))
    np.save(job.output["images"], images)
    job.output["index"].write_text(json.dumps(index))
