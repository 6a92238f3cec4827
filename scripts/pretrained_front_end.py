"""Turn a data set's images into features with a layer of a pretrained model."""

from _job import Job

from typing import Any

from _features import write_features
from perceptlab.models.expertise.front_ends.pretrained import Layer
from perceptlab.models.expertise.front_ends.settings import Pretrained

snakemake: Any

with Job(snakemake) as job:
    settings = job.setting("front_end", Pretrained)
    write_features(job, Layer(settings))
    job.has_read(settings.files().values())
