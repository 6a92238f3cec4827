from _job import Job

from typing import Any

from _call import call
from perceptlab.io.tables import writer

snakemake: Any

with Job(snakemake) as job:
    writer.write_all(job.output, call(job, "analyse"))
