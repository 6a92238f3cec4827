"""Take the standard measures of every decoded picture."""

from _job import Job

from itertools import chain
from typing import Any

from perceptlab.io import arrays
from perceptlab.io.tables import writer
from perceptlab.lab.preference.pictures.measures import measure_all

snakemake: Any

with Job(snakemake) as job:
    pictures = chain.from_iterable(arrays.load(batch) for batch in job.inputs["pictures"])
    rows = (
        {"sha256": description["name"], **measure_all(planes["seen"])}
        for description, planes in pictures
    )
    writer.write_rows(job.output["measures"], rows)
