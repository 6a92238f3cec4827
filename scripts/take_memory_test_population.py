"""Draw memory tests for each draw, and give them to a batch of its saved networks."""

from _job import Job

from typing import Any

import numpy as np

from _draws import Draws
from perceptlab.papers.expertise.memory.population import score_draws
from perceptlab.papers.expertise.memory.settings import Memory
from perceptlab.papers.expertise.population import scores

snakemake: Any

with Job(snakemake) as job:
    draws = Draws(job)
    settings = job.setting("memory", Memory)
    pictured_names = job.setting("pictured", list[str])
    noisy_features = {
        name: np.load(file, mmap_mode="r")
        for name, file in zip(pictured_names, job.inputs.get("noisy", []), strict=True)
    }

    scored_draws = score_draws(draws, job.input("networks"), noisy_features, settings)
    scores.save(job.output["scores"], scored_draws)
