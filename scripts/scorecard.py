"""Join the claims of a target's experiments into one table."""

from _job import Job

from typing import Any

snakemake: Any

with Job(snakemake) as job:
    # The lines are copied as they stand, so that no number is parsed and written again.
    tables = [file.read_bytes().splitlines(keepends=True) for file in job.inputs["claims"]]
    header = tables[0][0]
    rows = [row for table in tables for row in table[1:]]
    job.output["scorecard"].write_bytes(header + b"".join(rows))
