"""Replace a category's test images by their versions under `expertise.test_condition`."""

from _job import Job

from typing import Any

from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.held_out import tested_on_headline
from perceptlab.models.expertise.projection import Projection
from perceptlab.models.expertise.settings import Scaling
from perceptlab.models.expertise.sources import Split, load_data_set

snakemake: Any

with Job(snakemake) as job:
    scaling = job.setting("scaling", Scaling)
    category = Category.load(job.input("category"))
    split = Split(category.roles, Projection.load(job.input("projection")))
    plain = load_data_set(category.name, job.input("index"), job.input("vectors"))
    changed = load_data_set(category.name, job.input("tested_index"), job.input("tested_vectors"))

    under_condition = tested_on_headline(plain, split, changed, scaling)
    under_condition.save(job.output["category"])
