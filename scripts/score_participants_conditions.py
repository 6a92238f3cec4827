"""Test each participant's saved networks under every condition."""

from _job import Job

from itertools import chain
from typing import Any

from perceptlab.io.tables import writer
from perceptlab.lab.recognition.conditions.battery import design_battery
from perceptlab.lab.recognition.conditions.participants import score_participants
from perceptlab.models.expertise import saved
from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.projection import Projection
from perceptlab.models.expertise.settings import Scaling, Scoring
from perceptlab.models.expertise.sources import Split, load_vectors
from perceptlab.papers.expertise.memory.settings import Memory

snakemake: Any

with Job(snakemake) as job:
    names = job.setting("names", list[str])
    pairs = job.setting("pairs", list[tuple[str, str]])
    originals = load_vectors(names, job.inputs["index"], job.inputs["vectors"])
    changed_vectors = load_vectors(
        [name for name, _ in pairs], job.inputs["changed_index"], job.inputs["changed"]
    )
    splits = {}
    for original, category, projection in zip(
        originals, job.inputs["categories"], job.inputs["projections"], strict=True
    ):
        split = Split(Category.load(category).roles, Projection.load(projection))
        splits[original.name] = original, split
    snapshots = chain.from_iterable(saved.load(file) for file in job.inputs["networks"])

    battery = design_battery(
        faces=names[0],
        splits=splits,
        changed=dict(zip(pairs, changed_vectors, strict=True)),
        scaling=job.setting("scaling", Scaling),
        memory=job.setting("memory", Memory),
        identity=(job.setting("seed", int), "conditions"),
    )
    scores = score_participants(snapshots, battery, job.setting("scoring", Scoring))
    writer.write(job.output["participants"], scores.assign(data=job.setting("data", str)))
