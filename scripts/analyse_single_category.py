from perceptlab.job import job

from perceptlab.expertise import single_category
from perceptlab.tables import frames, writer

with job:
    tables = single_category.analyse(frames.read(*job.input["scores"]), job.settings)
    writer.write_all(job.output, tables)
