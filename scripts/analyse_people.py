from perceptlab.job import job

from perceptlab.expertise import moderation
from perceptlab.tables import writer

with job:
    tables = moderation.analyse_people(job.settings["people"], job.settings)
    writer.write_all(job.output, tables)
