"""Draw a specification curve for each claim, and the outcomes against each varied setting."""

from _job import Job

from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from perceptlab.io.tables import frames
from perceptlab.papers.robustness.analysis import figure_stem
from perceptlab.papers.robustness.figure import specification_curve
from perceptlab.papers.robustness.sweeps import describe_data, sweep
from perceptlab.plots import style
from perceptlab.plots.settings import Figures

snakemake: Any

with Job(snakemake) as job:
    figure_settings = job.setting("figures", Figures)
    sweeps = job.setting("sweeps", list[tuple[list[str], list[str]]])
    variants = frames.read(job.input("variants"))
    outcomes = frames.read(job.input("outcomes"))
    summary = frames.read(job.input("summary"))

    style.use(figure_settings)
    suffixes = [".png", ".pdf", ".svg"] if figure_settings.svg else [".png", ".pdf"]

    def save(figure: Figure, file: Path, data: str) -> None:
        style.save(figure, [file.with_suffix(suffix) for suffix in suffixes], data)
        job.progress(f"Drew {file.name}.")

    job.output["curves"].mkdir()
    for claim in summary.to_dict("records"):
        file = job.output["curves"] / Path(claim["figure"]).name
        save(specification_curve(variants, claim["name"]), file, claim["data"])

    job.output["sweeps"].mkdir()
    data = describe_data(variants)
    for number, (keys, variant_names) in enumerate(sweeps, start=1):
        file = job.output["sweeps"] / figure_stem(number, keys[0])
        save(sweep(outcomes, keys, variant_names), file, data)
