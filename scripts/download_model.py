from _job import Job

from typing import Any

from perceptlab.models.expertise.front_ends.pretrained import download

snakemake: Any

with Job(snakemake) as job:
    download(job.setting("name", str), job.output["model"])
