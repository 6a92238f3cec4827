from _job import Job

from typing import Any

from _features import extract
from perceptlab.models.expertise.front_ends.pretrained import Layer
from perceptlab.models.expertise.front_ends.settings import Pretrained

snakemake: Any

with Job(snakemake) as job:
    extract(job, Layer(settings := job.setting("front_end", Pretrained)))
    job.has_read(settings.files().values())
