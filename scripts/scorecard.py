from _job import Job

from typing import Any

snakemake: Any

with Job(snakemake) as job:
    tables = [file.read_bytes().splitlines(keepends=True) for file in job.inputs["claims"]]
    job.output["scorecard"].write_bytes(
        b"".join([tables[0][0], *(row for table in tables for row in table[1:])])
    )
