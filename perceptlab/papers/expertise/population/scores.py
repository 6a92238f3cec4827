"""The scores of one draw's networks, at each level of experience."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from perceptlab.evidence.estimates import Array
from perceptlab.io import arrays


class About(NamedTuple):
    """The lists are by category, with the faces first."""

    draw: int
    epochs: list[int]
    categories: list[str]
    chance: list[float]
    nearest: list[float]  # the nearest class mean's accuracy
    own_split: list[bool]


class Draw(NamedTuple):
    about: About
    scores: dict[str, Array]  # each as network x level x object category


def save(path: Path, draws: Iterable[Draw]) -> None:
    arrays.save(path, draws)


def load(paths: Sequence[Path]) -> list[Draw]:
    """From any number of jobs, which may each hold a part of a draw."""
    parts = [Draw(About(*about), scores) for path in paths for about, scores in arrays.load(path)]
    parts.sort(key=lambda part: part.about.draw)
    return list(_joined(parts))


def _joined(parts: Iterable[Draw]) -> Iterator[Draw]:
    for _, grouped in groupby(parts, lambda part: part.about.draw):
        first, *_ = own = list(grouped)
        yield Draw(
            first.about, {n: np.concatenate([p.scores[n] for p in own]) for n in first.scores}
        )
