from _job import Job

from typing import Any

from perceptlab.io import arrays
from perceptlab.io.tables import writer
from perceptlab.lab.preference.pictures.measures import measure

snakemake: Any

with Job(snakemake) as job:
    pictures = (group for batch in job.inputs["pictures"] for group in arrays.load(batch))
    rows = ({"sha256": about["name"], **measure(planes["seen"])} for about, planes in pictures)
    writer.write_rows(job.output["measures"], rows)
