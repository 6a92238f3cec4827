"""Give a population's saved networks memory tests, which are drawn anew for each draw."""

import math
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from perceptlab.base.streams import stream
from perceptlab.papers.expertise.memory import exemplars
from perceptlab.papers.expertise.memory.settings import Memory
from perceptlab.papers.expertise.population.draws import DrawnSets, SplitSets, controlled
from perceptlab.papers.expertise.population.scores import ScoredDraw
from perceptlab.papers.expertise.population.training import Tally

# The front end's features of each image in noise, for the data sets that have pictures.
NoisyFeatures = Mapping[str, NDArray[np.floating]]


def score_draws(
    draws: DrawnSets, networks: Path, noisy_features: NoisyFeatures, settings: Memory
) -> Iterator[ScoredDraw]:
    """The memory scores of each draw among the saved `networks`."""
    for draw, split_sets, snapshots in draws.with_networks(networks):
        tally = _memory_tally(draws, draw, split_sets, noisy_features, settings)
        for snapshot in snapshots:
            tally.add(snapshot)
        description, scores = tally.result(draw, draws.own_split)
        # The tally's baselines are those of classification.
        description = description._replace(
            chance=[exemplars.CHANCE] * len(split_sets),
            nearest_mean_accuracy=[math.nan] * len(split_sets),
        )
        yield ScoredDraw(description, scores)


def _memory_tally(
    draws: DrawnSets,
    draw: int,
    split_sets: SplitSets,
    noisy_features: NoisyFeatures,
    settings: Memory,
) -> Tally:
    """An empty tally that gives this draw's memory tests."""
    categories = []
    tests = {}
    for name, (dataset, split) in split_sets.items():
        category = dataset.category(split, draws.scaling)
        category = controlled(category, draws.control, (draws.seed, "probes", draw))
        categories.append(category)

        noisy_inputs = None
        if name in noisy_features and split.projection and draws.control != "noise":
            noisy_inputs = split.projection.apply(noisy_features[name], draws.scaling)
        design = exemplars.design_test(category, settings, stream(draws.seed, "memory", draw, name))
        tests[name] = exemplars.materials(category, design, noisy_inputs)

    faces, *objects = categories
    return Tally(faces, objects, exemplars.memory_test(tests))
