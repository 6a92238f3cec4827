from perceptlab.job import job

from perceptlab.report import follow_ups, style
from perceptlab.tables import frames

with job:
    style.use(job.settings)
    figures = {
        "power_curves": follow_ups.power(frames.read(job.input["power"]), job.settings["target"])
    }
    style.save_all(job.output, figures, job.settings["data"])
