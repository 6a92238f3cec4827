from _job import Job

from pathlib import Path
from typing import Any

from perceptlab.report import style
from perceptlab.report.settings import Figures
from perceptlab.robustness.figure import specification_curve
from perceptlab.tables import frames

snakemake: Any

with Job(snakemake) as job:
    style.use(job.setting("figures", Figures))
    variants, folder = frames.read(job.input("variants")), job.output["curves"]
    folder.mkdir()
    for row in frames.read(job.input("summary")).to_dict("records"):
        own, file = (
            variants[(variants["name"] == row["name"]) & (variants["verdict"] != "")],
            folder / Path(row["figure"]).name,
        )
        style.save(specification_curve(own), file, file.with_suffix(".pdf"), own["data"].iloc[0])
        job.progress(f"Drew {file.name}.")
