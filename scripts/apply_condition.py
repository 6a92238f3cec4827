from _job import Job

from typing import Any

from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.held_out import as_headline
from perceptlab.models.expertise.projection import Projection
from perceptlab.models.expertise.settings import Scaling
from perceptlab.models.expertise.sources import Split, load_vectors

snakemake: Any

with Job(snakemake) as job:
    drawn = Category.load(job.input("category"))
    files = (job.inputs[name] + job.inputs[f"tested_{name}"] for name in ("index", "vectors"))
    plain, changed = load_vectors([drawn.name] * 2, *files)
    split = Split(drawn.roles, Projection.load(job.input("projection")))
    as_headline(plain, split, changed, job.setting("scaling", Scaling)).save(job.output["category"])
