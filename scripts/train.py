from _job import Job

from typing import Any

from perceptlab.expertise import cohort, saved
from perceptlab.expertise.category import load_categories
from perceptlab.expertise.settings import Network
from perceptlab.expertise.subjects import Cohort
from perceptlab.expertise.training import Schedule, train

snakemake: Any

with Job(snakemake) as job:
    subjects, identity = cohort.build(job.setting("seed", int), job.setting("cohort", Cohort))
    faces, objects = load_categories(job.inputs["categories"], job.setting("level", str))
    settings, schedule = job.setting("network", Network), job.setting("schedule", Schedule)
    snapshots = train(subjects, identity, faces, objects, settings, schedule, job.progress)
    saved.save(job.output["networks"], snapshots)
