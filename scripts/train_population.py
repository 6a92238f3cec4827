"""Train a batch of a population's networks, and test them at every level of experience."""

from _job import Job

from typing import Any

from _draws import Draws
from perceptlab.models.expertise import saved
from perceptlab.models.expertise.settings import NetworkSettings
from perceptlab.papers.expertise.population import scores
from perceptlab.papers.expertise.population.settings import Run
from perceptlab.papers.expertise.population.training import Trainer

snakemake: Any

with Job(snakemake) as job:
    trainer = Trainer(
        run=job.setting("run", Run),
        draws=Draws(job),
        settings=job.setting("network", NetworkSettings),
        at_basic_level=job.setting("level", str) == "basic",
        progress=job.progress,
    )
    saved.save(job.output["networks"], trainer.snapshots_to_save())
    scores.save(job.output["scores"], trainer.scored_draws)
