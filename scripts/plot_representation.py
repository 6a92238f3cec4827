from perceptlab.job import job

from perceptlab.report import learning, style
from perceptlab.tables import frames

with job:
    style.use(job.settings)
    tables = frames.read_all(job.input)
    figures = {
        "representation": learning.representation(**tables, components=job.settings["components"])
    }
    style.save_all(job.output, figures, job.settings["data"])
