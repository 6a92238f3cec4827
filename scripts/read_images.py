"""Read a data set's pictures into framed grey images, and write them and their index."""

from _job import Job

import json
from typing import Any

import numpy as np

from perceptlab.io.datasets.members import list_members
from perceptlab.io.datasets.pictures import read_dataset
from perceptlab.io.datasets.settings import Source
from perceptlab.io.datasets.versions import link_to_originals, refuse_unmatched

snakemake: Any

with Job(snakemake) as job:
    source = job.setting("source", Source)
    size = job.setting("size", int)
    copy_tolerance = job.setting("copy_tolerance", float)
    is_downloaded = source.kind == "url"
    path = job.input("archive") if is_downloaded else source.path

    images, index = read_dataset(source, path, size, copy_tolerance)
    if "originals" in job.inputs:  # These pictures are changed versions of others.
        originals = np.load(job.input("originals"), mmap_mode="r")
        originals_index = json.loads(job.input("originals_index").read_text())
        link_to_originals(index["entries"], images, originals_index["entries"], originals)
        refuse_unmatched(index["entries"], originals_index["entries"], source.place)

    if not is_downloaded:
        job.has_read(list_members(source).files.values())
    np.save(job.output["images"], images)
    job.output["index"].write_text(json.dumps(index))
