"""Write a target's page, with its summary, methods and references."""

from _job import Job

from typing import Any

from perceptlab.report.page import render
from perceptlab.report.settings import Page

snakemake: Any

with Job(snakemake) as job:
    page = job.setting("page", Page)
    note_files = job.inputs["read"]
    datasets_file = job.input("datasets") if "datasets" in job.inputs else None
    for name, text in render(page, note_files, datasets_file).items():
        job.output[name].write_text(text, "utf-8")
