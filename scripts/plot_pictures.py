from perceptlab.job import job

from perceptlab.report import rebuilds, scores, style
from perceptlab.tables import frames

with job:
    style.use(job.settings)
    ranking = frames.read(job.input["ranking"])
    ends = scores.extremes(ranking, 6)
    examples = rebuilds.Examples(
        job.input["examples"], dict(zip(ends["image"], ends["sha256"], strict=True))
    )
    figures = {
        "ranking": scores.ranking(ranking),
        "extremes": rebuilds.reconstructions(examples),
        "learnt": rebuilds.features(examples),
    }
    style.save_all(job.output, figures, job.settings["data"])
