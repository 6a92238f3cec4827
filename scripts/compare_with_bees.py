from perceptlab.job import job

from perceptlab.cost import bees
from perceptlab.tables import frames, writer

with job:
    tables = bees.analyse(frames.read(*job.input["patterns"]), job.settings)
    writer.write_all(job.output, tables)
