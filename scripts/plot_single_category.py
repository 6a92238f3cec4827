from perceptlab.job import job

from perceptlab.report import groups, style
from perceptlab.tables import frames

with job:
    style.use(job.settings)
    figures = {"single_category": groups.single_category(frames.read(job.input["regression"]))}
    style.save_all(job.output, figures, job.settings["data"])
