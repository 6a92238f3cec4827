from _job import Job

import math
from itertools import groupby
from typing import Any

import numpy as np

from _draws import Draws
from perceptlab.expertise import saved
from perceptlab.expertise.memory import exemplars
from perceptlab.expertise.memory.settings import Memory
from perceptlab.expertise.population import scores
from perceptlab.expertise.population.draws import controlled, load
from perceptlab.expertise.population.training import Tally
from perceptlab.expertise.settings import Gabor
from perceptlab.streams import stream

snakemake: Any

with Job(snakemake) as job:
    draws, settings, gabor = Draws(job), job.setting("memory", Memory), job.setting("gabor", Gabor)
    files = zip(job.setting("pictured", list[str]), job.inputs.get("images", []), strict=True)
    images, tested = {name: np.load(file, mmap_mode="r") for name, file in files}, []
    for draw, snapshots in groupby(
        saved.load(job.input("networks")), lambda own: own.subjects[0]["draw"]
    ):
        tests, categories = {}, []
        for own, split in zip(draws.sets, next(load(job.input("draws"), [draw]))[1], strict=True):
            category = controlled(
                own.category(split, draws.scaling), draws.control, (draws.seed, "probes", draw)
            )
            random, noisy = stream(draws.seed, "memory", draw, own.name), None
            design = exemplars.design_test(category, settings, random)
            if split.projection and draws.control != "noise":
                noisy = exemplars.with_noise(
                    images[own.name], gabor, split.projection, draws.scaling, settings.noise, random
                )
            tests[own.name] = exemplars.materials(category, design, noisy)
            categories.append(category)
        tally = Tally(categories[0], categories[1:], exemplars.memory_test(tests))
        for _ in tally.tested(snapshots):
            pass
        about, found = tally.draw(draw, draws.own_split)
        chance, unknown = [exemplars.CHANCE] * len(tests), [math.nan] * len(tests)
        tested.append(scores.Draw(about._replace(chance=chance, nearest=unknown), found))
    scores.save(job.output["scores"], tested)
