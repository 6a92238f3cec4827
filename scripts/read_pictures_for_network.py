"""Decode a batch of the user's pictures in colour, at a pretrained network's size."""

from _job import Job

from typing import Any

from _picture_files import open_batch

from perceptlab.io import arrays
from perceptlab.lab.preference.pictures.decoding import decode_for_network
from perceptlab.lab.preference.pictures.settings import Sight

snakemake: Any

with Job(snakemake) as job, open_batch(job) as (batch, read_file):
    sight = job.setting("sight", Sight)
    arrays.save(job.output["pictures"], decode_for_network(batch, read_file, sight))
