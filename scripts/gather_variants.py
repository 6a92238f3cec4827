from perceptlab.job import job

from perceptlab.evidence import variants
from perceptlab.tables import frames, writer

with job:
    claims = map(frames.read, job.input["claims"])
    tables = variants.gather(zip(job.settings["variants"], claims, strict=True))
    writer.write_all(job.output, tables)
