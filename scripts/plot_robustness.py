from perceptlab.job import job

from pathlib import Path

from perceptlab.report import style
from perceptlab.report.curves import specification_curve
from perceptlab.tables import frames

with job:
    style.use(job.settings)
    variants, folder = frames.read(job.input["variants"]), job.output["curves"]
    folder.mkdir()
    for row in frames.read(job.input["summary"]).to_dict("records"):
        own, file = variants[variants["name"] == row["name"]], folder / Path(row["figure"]).name
        style.save(specification_curve(own), file, file.with_suffix(".pdf"), own["data"].iloc[0])
        job.progress(f"Drew {file.name}.")
