from _job import Job

import json
from typing import Any

import numpy as np

from perceptlab.images.copies import mark_copies
from perceptlab.images.settings import Source
from perceptlab.tables.labelled import read_features

snakemake: Any

with Job(snakemake) as job:
    path = job.setting("source", Source).path
    rows = [
        (entry, np.array(values, np.float32)) for entry, values in read_features(path, job.progress)
    ]
    entries, vectors = [entry for entry, _ in rows], np.array([values for _, values in rows])
    job.has_read([path])
    mark_copies(entries, vectors, 0, path)
    np.save(job.output["vectors"], vectors)
    job.output["index"].write_text(json.dumps({"entries": entries, "unused": []}))
