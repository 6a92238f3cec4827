from perceptlab.job import job

from perceptlab.report import groups, style
from perceptlab.tables import frames

with job:
    style.use(job.settings)
    tables = frames.read_all(job.input)
    figures = {
        "moderation": groups.moderation(tables),
        "by_category": groups.by_category(tables["category_regression"]),
    }
    style.save_all(job.output, figures, job.settings["data"])
