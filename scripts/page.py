from _job import Job

from typing import Any

from perceptlab.report.page import render
from perceptlab.report.settings import Page

snakemake: Any

with Job(snakemake) as job:
    described = job.input("datasets") if "datasets" in job.inputs else None
    for name, text in render(job.setting("page", Page), job.inputs["read"], described).items():
        job.output[name].write_text(text, "utf-8")
