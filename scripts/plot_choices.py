from perceptlab.job import job

from perceptlab.report import scores, style
from perceptlab.tables import frames

with job:
    style.use(job.settings)
    tables = frames.read_all(job.input)
    figures = {"choices": scores.choices(**tables)}
    style.save_all(job.output, figures, job.settings["data"])
