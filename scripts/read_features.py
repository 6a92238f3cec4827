from _job import Job

import json
from typing import Any

import numpy as np

from perceptlab.images.copies import mark_copies
from perceptlab.images.members import members
from perceptlab.images.settings import Source
from perceptlab.tables.features import read_features

snakemake: Any

with Job(snakemake) as job:
    entries, vectors, notes = read_features(source := job.setting("source", Source))
    job.has_read(members(source).files.values())
    mark_copies(entries, vectors, source.place)
    np.save(job.output["vectors"], vectors)
    job.output["index"].write_text(json.dumps({"entries": entries, "unused": {}, "notes": notes}))
