from perceptlab.job import job

from perceptlab.expertise import representation
from perceptlab.tables import frames, writer

with job:
    tables = representation.analyse(frames.read(job.input["distances"]), job.settings)
    tables["points"] = frames.read(job.input["points"])
    writer.write_all(job.output, tables)
