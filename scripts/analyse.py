"""Write the tables that a module's function `analyse` returns."""

from _job import Job

from typing import Any

from _call import call
from perceptlab.io.tables import writer

snakemake: Any

with Job(snakemake) as job:
    tables = call(job, "analyse")
    writer.write_all(job.output, tables)
