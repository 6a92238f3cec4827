from _job import Job

from typing import Any

from perceptlab.io import arrays
from perceptlab.io.datasets.members import members
from perceptlab.io.datasets.pictures import read_colour
from perceptlab.io.datasets.settings import Source

snakemake: Any

with Job(snakemake) as job:
    source = job.setting("source", Source)
    path = job.input("archive") if source.kind == "url" else source.path
    images = read_colour(source, path, job.setting("side", int), job.setting("method", str))
    arrays.save_stack(job.output["images"], (image[None] for image in images))
    if source.kind != "url":
        job.has_read(members(source).files.values())
