from perceptlab.job import job

from perceptlab.expertise import basic_level
from perceptlab.tables import frames, writer

with job:
    arms = {arm: frames.read(*files) for arm, files in job.input.items()}
    tables = basic_level.analyse(arms, job.settings)
    writer.write_all(job.output, tables)
