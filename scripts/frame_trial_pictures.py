"""Read the pictures of one data set's trials, as its front end takes them."""

from _job import Job

from typing import Any

from perceptlab.io import arrays
from perceptlab.io.datasets.settings import Source
from perceptlab.lab.recognition.trials.design import Picture
from perceptlab.lab.recognition.trials.pictures import files_of, frame

snakemake: Any

with Job(snakemake) as job:
    pictures = job.setting("pictures", list[Picture])
    framing = job.setting("framing", Source)
    side, colour_method = job.setting("square", tuple[int, str | None])

    arrays.save_stack(job.output["images"], frame(pictures, framing, side, colour_method))
    job.has_read(files_of(pictures))
