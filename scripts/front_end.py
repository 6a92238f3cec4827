"""Turn a data set's images into features with a built-in front end, such as the Gabor bank."""

from _job import Job

from typing import Any

from _features import write_features
from perceptlab.models.expertise.front_ends.built_in import FRONT_ENDS
from perceptlab.models.expertise.front_ends.settings import BuiltIn

snakemake: Any

with Job(snakemake) as job:
    settings = job.setting("front_end", BuiltIn)
    front_end = FRONT_ENDS[settings.model](settings)
    write_features(job, front_end)
