from perceptlab.job import job

from perceptlab.report import follow_ups, style
from perceptlab.tables import frames

with job:
    style.use(job.settings)
    tables = frames.read_all(job.input)
    figures = {"basic_level": follow_ups.basic_level(**tables)}
    style.save_all(job.output, figures, job.settings["data"])
