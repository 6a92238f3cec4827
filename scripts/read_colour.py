from _job import Job

from typing import Any

from perceptlab import arrays
from perceptlab.images.dataset import read_colour
from perceptlab.images.members import members
from perceptlab.images.settings import Source

snakemake: Any

with Job(snakemake) as job:
    source = job.setting("source", Source)
    path = job.input("archive") if source.kind == "url" else source.path
    images = read_colour(source, path, job.setting("side", int), job.setting("method", str))
    arrays.save_stack(job.output["images"], (image[None] for image in images))
    if source.kind != "url":
        job.has_read(members(source).files.values())
