from perceptlab.job import job

from perceptlab.expertise import memory
from perceptlab.tables import frames, writer

with job:
    tables = memory.analyse(frames.read(*job.input["scores"]), job.settings)
    tables["trials"] = frames.read(*job.input["trials"])
    writer.write_all(job.output, tables)
