"""A data set before any split: its entries, and a row of Gabor or given features for each."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptlab.expertise.category import Category
from perceptlab.expertise.projection import Projection
from perceptlab.expertise.settings import Scaling


class Split(NamedTuple):
    """One draw from a data set. A set of given features has no projection."""

    roles: NDArray[np.str_]
    projection: Projection | None


class Vectors(NamedTuple):
    name: str
    entries: list[dict[str, str]]
    values: NDArray[Any]  # image x scale x value from the Gabor bank, or else item x feature

    @property
    def has_own_split(self) -> bool:
        return any(entry["split"] for entry in self.entries)

    def category(self, split: Split, scaling: Scaling, whole: bool = True) -> Category:
        """With every image, or else just those for training and testing."""
        rows = np.flatnonzero(np.isin(split.roles, ["train", "test"]) | whole)
        inputs = self.values if whole else self.values[rows]
        if split.projection:
            inputs = split.projection.apply(inputs, scaling)
        labels, marks = (
            np.array([self.entries[i][key] for i in rows]) for key in ("label", "fingerprint")
        )
        return Category(self.name, inputs, labels, split.roles[rows], marks)


def load_vectors(
    names: Sequence[str], index: Sequence[Path], vectors: Sequence[Path]
) -> list[Vectors]:
    return [
        Vectors(name, json.loads(listed.read_text())["entries"], np.load(file, mmap_mode="r"))
        for name, listed, file in zip(names, index, vectors, strict=True)
    ]
