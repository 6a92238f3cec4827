"""Save the figures that a module's function `draw` returns."""

from _job import Job

from typing import Any

from _call import call
from perceptlab.plots import style
from perceptlab.plots.settings import Figures

snakemake: Any

with Job(snakemake) as job:
    style.use(job.setting("figures", Figures))
    figures = call(job, "draw", script_settings=["figures", "data"])
    style.save_all(job.output, figures, job.setting("data", str))
