from _job import Job

import re
from pathlib import Path
from typing import Any

from perceptlab.io.tables import frames
from perceptlab.papers.robustness.figure import specification_curve
from perceptlab.papers.robustness.sweeps import sweep
from perceptlab.plots import style
from perceptlab.plots.settings import Figures

snakemake: Any

with Job(snakemake) as job:
    style.use(look := job.setting("figures", Figures))
    variants, outcomes = (frames.read(job.input(name)) for name in ("variants", "outcomes"))

    def save(figure: Any, file: Path, data: str) -> None:
        style.save(figure, map(file.with_suffix, (".png", ".pdf", ".svg")[: 2 + look.svg]), data)
        job.progress(f"Drew {file.name}.")

    for folder in job.output.values():
        folder.mkdir()
    for row in frames.read(job.input("summary")).to_dict("records"):
        own = variants[(variants["name"] == row["name"]) & (variants["verdict"] != "")]
        save(specification_curve(own), job.output["curves"] / Path(row["figure"]).name, row["data"])
    data = "; ".join(variants.groupby("study", sort=False)["data"].first())
    for number, entry in enumerate(job.setting("sweeps", list[tuple[list[str], list[str]]]), 1):
        name = re.sub("[^a-z0-9]+", "_", entry[0][0].lower())[:60]
        save(sweep(outcomes, *entry), job.output["sweeps"] / f"{number:02}_{name}", data)
