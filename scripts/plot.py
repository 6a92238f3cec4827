from _job import Job

from typing import Any

from _call import call
from perceptlab.plots import style
from perceptlab.plots.settings import Figures

snakemake: Any

with Job(snakemake) as job:
    style.use(job.setting("figures", Figures))
    style.save_all(job.output, call(job, "draw", "figures", "data"), job.setting("data", str))
