"""Take the standard measures of every decoded picture, and gather what decoding found."""

from _job import Job

import json
from itertools import chain
from typing import Any

from perceptlab.io import arrays
from perceptlab.io.tables import writer
from perceptlab.lab.preference.pictures.colour_measures import measure_colour
from perceptlab.lab.preference.pictures.measures import measure_all

snakemake: Any

with Job(snakemake) as job:
    pictures = chain.from_iterable(arrays.load(batch) for batch in job.inputs["pictures"])
    rows = []
    descriptions = {}
    for description, planes in pictures:
        checksum = description["name"]
        measures = measure_all(planes["seen"]) | measure_colour(planes["colour"])
        rows.append({"sha256": checksum, **description["size"], **measures})
        del description["file"]  # A picture may have been renamed since it was decoded.
        descriptions[checksum] = description
    writer.write_rows(job.output["measures"], rows)
    job.output["descriptions"].write_text(json.dumps(descriptions))
