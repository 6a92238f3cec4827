"""Put the cohort's networks in one file, with all that they need to respond to new pictures."""

from _job import Job

from typing import Any

from perceptlab.io.datasets.settings import Source
from perceptlab.io.images.settings import ColourProfiles
from perceptlab.lab.recognition.exports import bundle
from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.front_ends.settings import BuiltIn, Pretrained
from perceptlab.models.expertise.projection import Projection
from perceptlab.models.expertise.settings import Scaling

snakemake: Any

with Job(snakemake) as job:
    sources = job.setting("sources", list[Source])
    masked = job.setting("masked", list[str])
    datasets = {}
    for file, source in zip(job.inputs["categories"], sources, strict=True):
        category = Category.load(file)
        datasets[category.name] = bundle.describe_dataset(category, source, category.name in masked)
    projections = [Projection.load(file) for file in job.inputs["projections"]]

    header = bundle.Header(
        front_end=job.setting("front_end", BuiltIn | Pretrained),
        scaling=job.setting("scaling", Scaling),
        colour_profiles=job.setting("colour_profiles", ColourProfiles),
        datasets=datasets,
    )
    bundle.save(job.output["networks"], header, projections, job.inputs["networks"])
