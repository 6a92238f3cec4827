"""Train a few networks in each draw, and measure how far apart they hold unseen images' classes."""

from _job import Job

from typing import Any

from _draws import Draws
from perceptlab.io.tables import writer
from perceptlab.models.expertise.cohort_designs import Alike
from perceptlab.models.expertise.settings import NetworkSettings
from perceptlab.models.expertise.subjects import build_cohort
from perceptlab.models.expertise.training import Schedule
from perceptlab.papers.expertise.representation.separation import separations_over_draws

snakemake: Any

with Job(snakemake) as job:
    draw_count = job.setting("draws", int)
    category = job.setting("category", str)
    cohort = job.setting("cohort", Alike)
    network = job.setting("network", NetworkSettings)
    schedule = job.setting("schedule", Schedule)
    draws = Draws(job)

    subjects, _ = build_cohort(draws.seed, cohort)
    categories_by_draw = draws.categories(range(draw_count))
    rows = separations_over_draws(
        categories_by_draw, draws.sets, category, subjects, network, schedule, draws.seed
    )
    writer.write_rows(job.output["networks"], rows)
