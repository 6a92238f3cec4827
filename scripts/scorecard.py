from perceptlab.job import job

with job:
    tables = [file.read_bytes().splitlines(keepends=True) for file in job.input["claims"]]
    job.output["claims"].write_bytes(
        b"".join([tables[0][0], *(row for table in tables for row in table[1:])])
    )
