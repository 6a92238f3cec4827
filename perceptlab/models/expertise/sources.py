"""A data set before any split: its entries, and a front end's or the user's features for each."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.projection import Projection
from perceptlab.models.expertise.settings import Scaling


class Split(NamedTuple):
    """One draw from a data set. Features that are used as given have no projection."""

    roles: NDArray[np.str_]
    projection: Projection | None


class Vectors(NamedTuple):
    name: str
    entries: list[dict[str, str]]
    values: NDArray[Any]  # image x band x value from a front end, or else item x feature

    @property
    def has_own_split(self) -> bool:
        return any(entry["split"] for entry in self.entries)

    def rows(
        self, rows: NDArray[np.intp], roles: Any, projection: Projection | None, scaling: Scaling
    ) -> Category:
        """Some of the items, with one role for all or one for each."""
        inputs = self.values if len(rows) == len(self.values) else self.values[rows]
        labels, marks = (
            np.array([self.entries[i][key] for i in rows], str) for key in ("label", "fingerprint")
        )
        inputs = projection.apply(inputs, scaling) if projection else inputs
        return Category(self.name, inputs, labels, np.broadcast_to(roles, rows.shape), marks)

    def category(self, split: Split, scaling: Scaling, whole: bool = True) -> Category:
        """With every image, or else just those for training and testing."""
        rows = np.flatnonzero(np.isin(split.roles, ["train", "test"]) | whole)
        return self.rows(rows, split.roles[rows], split.projection, scaling)


def load_vectors(
    names: Sequence[str], index: Sequence[Path], vectors: Sequence[Path]
) -> list[Vectors]:
    return [
        Vectors(name, json.loads(listed.read_text())["entries"], np.load(file, mmap_mode="r"))
        for name, listed, file in zip(names, index, vectors, strict=True)
    ]
