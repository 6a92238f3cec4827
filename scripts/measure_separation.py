from _job import Job

from typing import Any

from _draws import Draws
from perceptlab.io.tables import writer
from perceptlab.models.expertise import subjects as cohort
from perceptlab.models.expertise.cohort_designs import Alike
from perceptlab.models.expertise.settings import Network
from perceptlab.models.expertise.training import Schedule
from perceptlab.papers.expertise.representation.separation import separations

snakemake: Any

with Job(snakemake) as job:
    draws, network, schedule = (
        Draws(job),
        job.setting("network", Network),
        job.setting("schedule", Schedule),
    )
    subjects, _ = cohort.build(draws.seed, job.setting("cohort", Alike))
    place = [own.name for own in draws.sets].index(job.setting("category", str))
    rows = (
        row | {"own_split": draws.own_split[0] and draws.own_split[place]}
        for draw, drawn in draws.categories(range(job.setting("draws", int)))
        for row in separations(
            draw, drawn[0], drawn[place], subjects, network, schedule, draws.seed
        )
    )
    writer.write_rows(job.output["networks"], rows)
