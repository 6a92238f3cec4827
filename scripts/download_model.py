"""Fetch the pretrained model of the front end, so that later jobs need no network."""

from _job import Job

from typing import Any

from perceptlab.models.expertise.front_ends.pretrained import download

snakemake: Any

with Job(snakemake) as job:
    name = job.setting("name", str)
    download(name, job.output["model"])
