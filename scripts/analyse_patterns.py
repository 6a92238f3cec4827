from perceptlab.job import job

from perceptlab.cost import patterns
from perceptlab.tables import frames, writer

with job:
    scores = frames.read(*job.input["scores"])
    tables = patterns.analyse(scores, job.settings["experiment"], job.settings["confidence"])
    writer.write_all(job.output, tables)
