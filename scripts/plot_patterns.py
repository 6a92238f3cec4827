from perceptlab.job import job

from perceptlab.report import rebuilds, scores, style
from perceptlab.tables import frames

with job:
    style.use(job.settings)
    conditions, patterns = frames.read(job.input["conditions"]), frames.read(job.input["patterns"])
    shown = {name.replace("_", ", "): f"generated_{name}_00001" for name in conditions["condition"]}
    examples = rebuilds.Examples([job.input["examples"]], shown)
    figures = {
        "psnr": scores.by_condition(conditions, patterns),
        "stimuli": rebuilds.stimuli(
            patterns, list(conditions["condition"].unique()), job.input["files"]
        ),
        "reconstructions": rebuilds.reconstructions(examples),
        "features": rebuilds.features(examples),
    }
    style.save_all(job.output, figures, job.settings["data"])
