"""Train a draw's networks over the abilities, and test each at every level of experience."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from perceptlab.evidence.estimates import Array
from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.settings import Network
from perceptlab.models.expertise.testing import Test, classify
from perceptlab.models.expertise.training import Schedule, Snapshot, train
from perceptlab.papers.expertise.population import quantiles
from perceptlab.papers.expertise.population.scores import About, Draw
from perceptlab.papers.expertise.population.settings import Run

_MOST_LEVELS = 500


def levels(run: Run) -> Array:
    """The numbers of epochs at which the networks are tested."""
    if run.as_frequency:
        means = quantiles.group_epochs(run.as_frequency)
        return np.unique(means[~np.isnan(means)].round().astype(int))
    steps = np.linspace(0, run.most_epochs, min(run.most_epochs, _MOST_LEVELS) + 1)
    return np.union1d(steps.round(), run.exact_epochs).astype(int)


def snapshots(
    run: Run,
    draw: int,
    numbers: range,
    faces: Category,
    objects: Sequence[Category],
    settings: Network,
    seed: int,
) -> Iterator[Snapshot]:
    hidden = quantiles.hidden_at(quantiles.evenly(np.array(numbers) + 7919 * draw), run.ability)
    subjects = [
        {"subject": number, "draw": draw, "hidden": units, "epochs": run.most_epochs}
        for number, units in zip(numbers, hidden.tolist(), strict=True)
    ]
    schedule = Schedule(run.most_epochs if run.as_frequency else None, (), levels(run).tolist())
    return train(subjects, (seed, "population", run.name, draw), faces, objects, settings, schedule)


class Tally:
    """Tests one draw's snapshots as they pass, and gathers the scores."""

    def __init__(self, faces: Category, objects: Sequence[Category], test: Test = classify) -> None:
        self._faces, self._objects, self._test = faces, {c.name: c for c in objects}, test
        self._scores: Any = defaultdict(lambda: defaultdict(list))

    def tested(self, snapshots: Iterable[Snapshot]) -> Iterator[Snapshot]:
        """Those on objects, each once it is tested."""
        for snapshot in snapshots:
            if snapshot.phase == "objects":
                found = self._test(snapshot.networks, self._faces, self._objects[snapshot.category])
                for name, values in found.items():
                    self._scores[name][snapshot.epochs[0].item(), snapshot.category].append(values)
                yield snapshot

    def draw(self, number: int, own_split: list[bool]) -> Draw:
        epochs = sorted({epoch for own in self._scores.values() for epoch, _ in own})
        scores = {
            name: np.array(
                [[np.concatenate(own[epoch, c]) for c in self._objects] for epoch in epochs],
                np.float32,
            ).transpose(2, 0, 1)
            for name, own in self._scores.items()
        }
        every = [self._faces, *self._objects.values()]
        names, chance = [c.name for c in every], [1 / len(c.classes) for c in every]
        nearest = [c.nearest_mean_accuracy() for c in every]
        return Draw(About(number, epochs, names, chance, nearest, own_split), scores)
