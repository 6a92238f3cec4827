from _job import Job

from pathlib import Path
from typing import Any

from perceptlab.report.page import render

snakemake: Any

with Job(snakemake) as job:
    sources = {Path("datasets.csv"): job.input("datasets")} | job.setting(
        "sources", dict[Path, Path]
    )
    template, target, people = (job.setting(name, str) for name in ("template", "target", "people"))
    text = render(
        template,
        target,
        people,
        sources,
        job.setting("captions", dict[Path, str]),
        job.inputs["read"],
    )
    job.output["page"].write_text(text, "utf-8")
