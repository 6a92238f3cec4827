from _job import Job

from typing import Any

from _features import extract
from perceptlab.models.expertise.front_ends.built_in import FRONT_ENDS
from perceptlab.models.expertise.front_ends.settings import BuiltIn

snakemake: Any

with Job(snakemake) as job:
    settings = job.setting("front_end", BuiltIn)
    extract(job, FRONT_ENDS[settings.model](settings))
