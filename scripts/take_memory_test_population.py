from _job import Job

import math
from typing import Any

import numpy as np

from _draws import Draws
from perceptlab.base.streams import stream
from perceptlab.papers.expertise.memory import exemplars
from perceptlab.papers.expertise.memory.settings import Memory
from perceptlab.papers.expertise.population import scores
from perceptlab.papers.expertise.population.draws import controlled
from perceptlab.papers.expertise.population.training import Tally

snakemake: Any

with Job(snakemake) as job:
    draws, settings = Draws(job), job.setting("memory", Memory)
    files = zip(job.setting("pictured", list[str]), job.inputs.get("noisy", []), strict=True)
    in_noise, tested = {name: np.load(file, mmap_mode="r") for name, file in files}, []
    for draw, splits, snapshots in draws.with_networks(job.input("networks")):
        tests, categories = {}, []
        for own, split in splits.values():
            category = controlled(
                own.category(split, draws.scaling), draws.control, (draws.seed, "probes", draw)
            )
            random, noisy = stream(draws.seed, "memory", draw, own.name), None
            design = exemplars.design_test(category, settings, random)
            if own.name in in_noise and split.projection and draws.control != "noise":
                noisy = split.projection.apply(in_noise[own.name], draws.scaling)
            tests[own.name] = exemplars.materials(category, design, noisy)
            categories.append(category)
        tally = Tally(categories[0], categories[1:], exemplars.memory_test(tests))
        for _ in tally.tested(snapshots):
            pass
        about, found = tally.draw(draw, draws.own_split)
        chance, unknown = [exemplars.CHANCE] * len(tests), [math.nan] * len(tests)
        tested.append(scores.Draw(about._replace(chance=chance, nearest=unknown), found))
    scores.save(job.output["scores"], tested)
