from perceptlab.job import job

from perceptlab.cost import ranking
from perceptlab.tables import frames, writer

with job:
    scores = frames.read(*job.input["scores"])
    tables = ranking.analyse(scores, job.settings["pictures"], job.settings["confidence"])
    writer.write_all(job.output, tables)
