from perceptlab.job import job

from perceptlab.expertise import moderation
from perceptlab.tables import frames, writer

with job:
    tables = moderation.analyse(frames.read(*job.input["scores"]), job.settings)
    writer.write_all(job.output, tables)
