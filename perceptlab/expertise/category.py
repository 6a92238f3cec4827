"""One category as a network meets it: a row of inputs, a label and a role for every image."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptlab.errors import InputError, some


@dataclass(frozen=True)
class Category:
    name: str
    inputs: NDArray[Any]  # image x feature
    labels: NDArray[np.str_]
    roles: NDArray[np.str_]
    fingerprints: NDArray[np.str_]

    @property
    def classes(self) -> NDArray[np.str_]:
        """The labels that the network learns, in the order of its outputs."""
        return np.unique(self.labels[self.roles == "train"])

    def part(self, role: str) -> tuple[NDArray[Any], NDArray[np.intp]]:
        """The inputs and output numbers of the train or test images."""
        chosen = self.roles == role
        return self.inputs[chosen], np.searchsorted(self.classes, self.labels[chosen])

    def nearest_mean_accuracy(self) -> float:
        """How well the nearest class mean names the test images: a measure of difficulty."""
        (train, known), (test, truth) = self.part("train"), self.part("test")
        means = np.array([train[known == k].mean(axis=0) for k in range(len(self.classes))])
        nearest = ((means**2).sum(axis=1) - 2 * test @ means.T).argmin(axis=1)
        return float((nearest == truth).mean())

    def save(self, path: Path) -> None:
        np.savez(path, **{field.name: getattr(self, field.name) for field in fields(self)})

    @classmethod
    def load(cls, path: Path) -> "Category":
        with np.load(path) as stored:
            return cls(str(stored["name"]), *(stored[field.name] for field in fields(cls)[1:]))


def basic_level(categories: Sequence[Category]) -> Category:
    """All the objects as one task, in which an image's class is just its category."""
    return Category(
        "all objects",
        np.concatenate([c.inputs for c in categories]),
        np.concatenate([np.full(len(c.labels), c.name) for c in categories]),
        np.concatenate([c.roles for c in categories]),
        np.concatenate([c.fingerprints for c in categories]),
    )


def load_categories(
    paths: Sequence[Path], level: str = "subordinate"
) -> tuple[Category, list[Category]]:
    """The faces, which come first, and the object categories as they are learnt at `level`."""
    faces, *objects = map(Category.load, paths)
    return faces, [basic_level(objects)] if level == "basic" else objects


def check_together(categories: Sequence[Category]) -> None:
    """Refuse categories that one network cannot learn, or that would leak into each other."""
    if len({category.inputs.shape[1] for category in categories}) > 1:
        widths = some((f"'{c.name}' has {c.inputs.shape[1]}" for c in categories), 20)
        raise InputError(f"All categories need the same number of features, but {widths}.")
    trained = {mark: c.name for c in categories for mark in c.fingerprints[c.roles == "train"]}
    for category in categories:
        unseen = ~np.isin(category.roles, ["train", "copy"])
        for label, mark in zip(category.labels[unseen], category.fingerprints[unseen], strict=True):
            if mark in trained:
                raise InputError(
                    f"An image of the class '{label}' in '{category.name}' is held out for "
                    f"testing, but '{trained[mark]}' trains on a copy. Keep it in one data set."
                )
