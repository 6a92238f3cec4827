"""Fetch a pretrained model, so that later jobs need no network."""

from _job import Job

from typing import Any

from perceptlab.models.timm_models import download

snakemake: Any

with Job(snakemake) as job:
    name = job.setting("name", str)
    setting = job.setting("setting", str)
    other_names = job.setting("other_names", list[str])
    download(name, job.output["model"], setting, other_names)
