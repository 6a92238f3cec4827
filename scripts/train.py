"""Train a batch of subjects on the faces and then on each object category, and save them."""

from _job import Job

from typing import Any

from perceptlab.models.expertise import saved
from perceptlab.models.expertise.category import load_categories
from perceptlab.models.expertise.cohort_designs import CohortDesign
from perceptlab.models.expertise.settings import NetworkSettings
from perceptlab.models.expertise.subjects import build_cohort
from perceptlab.models.expertise.training import Schedule, train

snakemake: Any

with Job(snakemake) as job:
    seed = job.setting("seed", int)
    design = job.setting("cohort", CohortDesign)
    level = job.setting("level", str)
    settings = job.setting("network", NetworkSettings)
    schedule = job.setting("schedule", Schedule)
    faces, objects = load_categories(job.inputs["categories"], level)

    subjects, identity = build_cohort(seed, design)
    snapshots = train(subjects, identity, faces, objects, settings, schedule, job.progress)
    saved.save(job.output["networks"], snapshots)
