from perceptlab.job import job

import json
from pathlib import Path

import numpy as np

from perceptlab.images.checksums import confirm
from perceptlab.images.copies import mark_copies
from perceptlab.tables.labelled import read_features

with job:
    path = Path(job.settings["path"])
    rows = [
        (entry, np.array(values, np.float32)) for entry, values in read_features(path, job.progress)
    ]
    entries, vectors = [entry for entry, _ in rows], np.array([values for _, values in rows])
    confirm(path, job.settings["checksum"])
    mark_copies(entries, vectors, 0, path)
    np.save(job.output["vectors"], vectors)
    job.output["index"].write_text(json.dumps({"entries": entries, "unused": []}))
