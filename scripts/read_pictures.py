"""Decode a batch of the user's pictures for the cost models and the measures."""

from _job import Job

from typing import Any

from _picture_files import open_batch

from perceptlab.io import arrays
from perceptlab.lab.preference.pictures.decoding import decode_batch
from perceptlab.lab.preference.pictures.settings import Seeing

snakemake: Any

with Job(snakemake) as job, open_batch(job) as (batch, read_file):
    seeing = job.setting("seeing", Seeing)
    arrays.save(job.output["pictures"], decode_batch(batch, read_file, seeing))
