from perceptlab.job import job

from perceptlab.report import learning, style
from perceptlab.tables import frames

with job:
    style.use(job.settings)
    figures = {
        "learning_curves": learning.curves(
            frames.read(job.input["curves"]), job.settings["scoring"]
        )
    }
    style.save_all(job.output, figures, job.settings["data"])
