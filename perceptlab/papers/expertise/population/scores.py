"""The scores of one draw's networks, at each level of experience."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptlab.io import arrays


class Description(NamedTuple):
    """What was tested in a draw. The last four lists are by category, with the faces first."""

    draw: int
    epochs: list[int]  # at each level
    categories: list[str]
    chance: list[float]
    nearest_mean_accuracy: list[float]
    own_split: list[bool]  # whether the data set brings a split, which every draw then shares

    @property
    def object_categories(self) -> list[str]:
        return self.categories[1:]


class ScoredDraw(NamedTuple):
    description: Description
    scores: dict[str, NDArray[np.float32]]  # each as network x level x object category


def save(path: Path, draws: Iterable[ScoredDraw]) -> None:
    arrays.save(path, draws)


def load(paths: Sequence[Path]) -> list[ScoredDraw]:
    """The draws in order, from the files of any number of jobs. A job may hold part of a draw."""
    parts_by_draw = defaultdict(list)
    for path in paths:
        for fields, scores in arrays.load(path):
            description = Description(*fields)
            parts_by_draw[description.draw].append(ScoredDraw(description, scores))
    return [_join(parts_by_draw[draw]) for draw in sorted(parts_by_draw)]


def _join(parts: Sequence[ScoredDraw]) -> ScoredDraw:
    """One draw, with the networks of all its parts."""
    first = parts[0]
    scores = {name: np.concatenate([part.scores[name] for part in parts]) for name in first.scores}
    return ScoredDraw(first.description, scores)
