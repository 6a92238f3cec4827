from perceptlab.job import job

from perceptlab.cost import choices
from perceptlab.tables import frames, writer

with job:
    ranking = frames.read(job.input["ranking"])
    tables = choices.analyse(job.settings["trials"], ranking, job.settings["confidence"])
    writer.write_all(job.output, tables)
