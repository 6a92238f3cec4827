from perceptlab.job import job

from perceptlab.expertise import power
from perceptlab.tables import frames, writer

with job:
    tables = power.analyse(frames.read(*job.input["scores"]), job.settings, job.progress)
    writer.write_all(job.output, tables)
