from _job import Job

from typing import Any

from perceptlab.io.datasets.settings import Source
from perceptlab.lab.recognition.exports import bundle
from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.front_ends.settings import BuiltIn, Pretrained
from perceptlab.models.expertise.projection import Projection
from perceptlab.models.expertise.settings import Scaling

snakemake: Any

with Job(snakemake) as job:
    categories = map(Category.load, job.inputs["categories"])
    sets = zip(categories, job.setting("sources", list[Source]), strict=True)
    header = bundle.Header(
        front_end=job.setting("front_end", BuiltIn | Pretrained),
        scaling=job.setting("scaling", Scaling),
        datasets={own.name: bundle.described(own, source) for own, source in sets},
    )
    projections = list(map(Projection.load, job.inputs["projections"]))
    bundle.save(job.output["networks"], header, projections, job.inputs["networks"])
