"""Read a data set's pictures in colour, at the size that a pretrained model takes."""

from _job import Job

from typing import Any

import numpy as np

from perceptlab.io import arrays
from perceptlab.io.datasets.members import list_members
from perceptlab.io.datasets.pictures import read_colour
from perceptlab.io.datasets.settings import Source

snakemake: Any

with Job(snakemake) as job:
    source = job.setting("source", Source)
    side = job.setting("side", int)
    method = job.setting("method", str)
    is_downloaded = source.kind == "url"
    path = job.input("archive") if is_downloaded else source.path

    images = read_colour(source, path, side, method)
    arrays.save_stack(job.output["images"], (image[np.newaxis] for image in images))

    if not is_downloaded:
        job.has_read(list_members(source).files.values())
