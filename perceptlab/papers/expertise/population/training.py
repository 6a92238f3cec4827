"""Train a draw's networks over the abilities, and test each at every level of experience."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from perceptlab.models.expertise.category import Category, basic_level
from perceptlab.models.expertise.scoring import Scores, Test, classify
from perceptlab.models.expertise.settings import NetworkSettings
from perceptlab.models.expertise.subjects import Subject
from perceptlab.models.expertise.training import Schedule, Snapshot, train
from perceptlab.papers.expertise.population import quantiles
from perceptlab.papers.expertise.population.draws import DrawnSets
from perceptlab.papers.expertise.population.scores import Description, ScoredDraw
from perceptlab.papers.expertise.population.settings import Run

_MOST_LEVELS = 500
_DRAW_STRIDE = 7919  # Each draw takes its abilities from another stretch of the even quantiles.


def tested_levels(run: Run) -> NDArray[np.int64]:
    """The numbers of epochs at which the networks are tested."""
    if run.as_frequency:
        group_epochs = quantiles.group_epochs(run.as_frequency)
        of_filled_groups = group_epochs[~np.isnan(group_epochs)]
        return np.unique(of_filled_groups.round().astype(int))
    step_count = min(run.most_epochs, _MOST_LEVELS)
    steps = np.linspace(0, run.most_epochs, step_count + 1)
    return np.union1d(steps.round(), run.exact_epochs).astype(int)


def train_draw(
    run: Run,
    draw: int,
    numbers: range,
    faces: Category,
    objects: Sequence[Category],
    settings: NetworkSettings,
    seed: int,
) -> Iterator[Snapshot]:
    """Train the draw's networks that have these `numbers`, with a snapshot at every level."""
    ability_quantiles = quantiles.evenly(np.array(numbers) + _DRAW_STRIDE * draw)
    hidden = quantiles.hidden_at(ability_quantiles, run.ability)
    subjects: list[Subject] = [
        {"subject": number, "draw": draw, "hidden": units, "epochs": run.most_epochs}
        for number, units in zip(numbers, hidden.tolist(), strict=True)
    ]
    span = run.most_epochs if run.as_frequency else None
    schedule = Schedule(span=span, object_epochs=tested_levels(run).tolist())
    identity = (seed, "population", run.name, draw)
    return train(subjects, identity, faces, objects, settings, schedule)


class Tally:
    """Tests one draw's snapshots as they pass, and gathers the scores."""

    def __init__(self, faces: Category, objects: Sequence[Category], test: Test = classify) -> None:
        self._faces = faces
        self._objects = {category.name: category for category in objects}
        self._test = test
        # The scores of each batch of networks, by epochs and category.
        self._batches: dict[tuple[int, str], list[Scores]] = defaultdict(list)

    def add(self, snapshot: Snapshot) -> None:
        """Test the snapshot's networks, unless they are still learning the faces."""
        if snapshot.phase == "objects":
            scores = self._test(snapshot.networks, self._faces, self._objects[snapshot.category])
            self._batches[snapshot.epochs[0].item(), snapshot.category].append(scores)

    def result(self, draw: int, own_split: list[bool]) -> ScoredDraw:
        """All the scores so far. `own_split` is by category, with the faces first."""
        levels = sorted({epochs for epochs, _ in self._batches})
        categories = [self._faces, *self._objects.values()]
        description = Description(
            draw=draw,
            epochs=levels,
            categories=[category.name for category in categories],
            chance=[1 / len(category.classes) for category in categories],
            nearest_mean_accuracy=[category.nearest_mean_accuracy() for category in categories],
            own_split=own_split,
        )
        first_batch = next(iter(self._batches.values()))[0]
        return ScoredDraw(description, {name: self._gather(name, levels) for name in first_batch})

    def _gather(self, name: str, levels: Sequence[int]) -> NDArray[np.float32]:
        """One score, as network x level x object category."""
        by_level = []
        for epochs in levels:
            by_category = []
            for category in self._objects:
                batches = self._batches[epochs, category]
                by_category.append(np.concatenate([scores[name] for scores in batches]))
            by_level.append(by_category)
        return np.array(by_level, np.float32).transpose(2, 0, 1)


@dataclass
class Trainer:
    """Trains and tests one job's networks. `scored_draws` fills as `snapshots_to_save` is read.

    With `at_basic_level`, the networks learn only each object's category.
    """

    run: Run
    draws: DrawnSets
    settings: NetworkSettings
    at_basic_level: bool
    progress: Callable[[str], object]
    scored_draws: list[ScoredDraw] = field(default_factory=list, init=False)

    def snapshots_to_save(self) -> Iterator[Snapshot]:
        """Train every draw, and yield the snapshots nearest to the run's `saved_epochs`."""
        numbers = {draw: range(start, stop) for draw, start, stop in self.run.pieces}
        levels = tested_levels(self.run)
        saved_levels = levels[quantiles.nearest_level(levels, np.array(self.run.saved_epochs))]

        for draw, (faces, *objects) in self.draws.categories(numbers):
            own_split = self.draws.own_split
            if self.at_basic_level:
                objects = [basic_level(objects)]
                own_split = [own_split[0], all(own_split[1:])]
            tally = Tally(faces, objects)
            for snapshot in train_draw(
                self.run, draw, numbers[draw], faces, objects, self.settings, self.draws.seed
            ):
                tally.add(snapshot)
                if snapshot.phase == "objects" and snapshot.epochs[0] in saved_levels:
                    yield snapshot
            self.scored_draws.append(tally.result(draw, own_split))
            self.progress(f"Trained draw {draw}.")
