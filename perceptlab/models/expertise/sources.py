"""A data set before any split: its entries, and a front end's or the user's features for each."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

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
    """A data set's items: an entry of its index, and features, for each."""

    name: str
    entries: list[dict[str, str]]
    values: NDArray[np.floating]  # image x band x value from a front end, or else item x feature

    @property
    def has_own_split(self) -> bool:
        return any(entry["split"] for entry in self.entries)

    def select(
        self,
        rows: NDArray[np.intp],
        roles: str | NDArray[np.str_],
        projection: Projection | None,
        scaling: Scaling,
    ) -> Category:
        """Some of the items, with one role for all or one for each."""
        # Indexing would copy the whole of a mapped file into memory.
        features = self.values if len(rows) == len(self.values) else self.values[rows]
        return Category(
            name=self.name,
            inputs=projection.apply(features, scaling) if projection else features,
            labels=np.array([self.entries[i]["label"] for i in rows], str),
            roles=np.broadcast_to(roles, rows.shape),
            fingerprints=np.array([self.entries[i]["fingerprint"] for i in rows], str),
        )

    def category(self, split: Split, scaling: Scaling, whole: bool = True) -> Category:
        """The category of one draw, with every image or just those for training and testing."""
        if whole:
            rows = np.arange(len(split.roles))
        else:
            rows = np.flatnonzero(np.isin(split.roles, ["train", "test"]))
        return self.select(rows, split.roles[rows], split.projection, scaling)


def load_data_set(name: str, index: Path, vectors: Path) -> Vectors:
    """A data set from its index and its file of features, which is mapped but not read."""
    entries = json.loads(index.read_text())["entries"]
    return Vectors(name, entries, np.load(vectors, mmap_mode="r"))


def load_vectors(
    names: Sequence[str], index: Sequence[Path], vectors: Sequence[Path]
) -> list[Vectors]:
    """Several data sets, from the name, the index and the file of features of each."""
    return [
        load_data_set(name, index_file, vectors_file)
        for name, index_file, vectors_file in zip(names, index, vectors, strict=True)
    ]
