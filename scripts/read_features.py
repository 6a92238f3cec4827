"""Read a data set of supplied features, and mark the rows that are copies."""

from _job import Job

import json
from typing import Any

import numpy as np

from perceptlab.io.datasets.copies import mark_copies
from perceptlab.io.datasets.features import read_features
from perceptlab.io.datasets.members import list_members
from perceptlab.io.datasets.settings import Source

snakemake: Any

with Job(snakemake) as job:
    source = job.setting("source", Source)

    entries, vectors, notes = read_features(source, job.setting("most_values", int))
    job.has_read(list_members(source).files.values())
    mark_copies(entries, vectors, source.place)

    np.save(job.output["vectors"], vectors)
    index = {"entries": entries, "unused": {}, "notes": notes}
    job.output["index"].write_text(json.dumps(index))
