from _job import Job

from typing import Any

from perceptlab.models.expertise import saved
from perceptlab.models.expertise import subjects as cohort
from perceptlab.models.expertise.category import load_categories
from perceptlab.models.expertise.cohort_designs import CohortDesign
from perceptlab.models.expertise.settings import Network
from perceptlab.models.expertise.training import Schedule, train

snakemake: Any

with Job(snakemake) as job:
    subjects, identity = cohort.build(job.setting("seed", int), job.setting("cohort", CohortDesign))
    faces, objects = load_categories(job.inputs["categories"], job.setting("level", str))
    settings, schedule = job.setting("network", Network), job.setting("schedule", Schedule)
    snapshots = train(subjects, identity, faces, objects, settings, schedule, job.progress)
    saved.save(job.output["networks"], snapshots)
