from _job import Job

import json
from typing import Any

import numpy as np

from perceptlab.io.datasets.members import members
from perceptlab.io.datasets.pictures import read_dataset
from perceptlab.io.datasets.settings import Source
from perceptlab.io.datasets.versions import link

snakemake: Any

with Job(snakemake) as job:
    source = job.setting("source", Source)
    path = job.input("archive") if source.kind == "url" else source.path
    images, index = read_dataset(
        source, path, job.setting("size", int), job.setting("copy_tolerance", float)
    )
    if "originals" in job.inputs:
        plain = json.loads(job.input("originals_index").read_text())["entries"]
        link(index["entries"], images, plain, np.load(job.input("originals"), mmap_mode="r"))
    if source.kind != "url":
        job.has_read(members(source).files.values())
    np.save(job.output["images"], images)
    job.output["index"].write_text(json.dumps(index))
