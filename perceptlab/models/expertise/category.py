"""One category as a network meets it: a row of inputs, a label and a role for every image."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptlab.base.errors import InputError


@dataclass(frozen=True)
class Category:
    name: str
    inputs: NDArray[Any]  # image x feature
    labels: NDArray[np.str_]
    roles: NDArray[np.str_]
    fingerprints: NDArray[np.str_]

    @cached_property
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

    @classmethod
    def joined(cls, name: str, parts: Sequence["Category"]) -> "Category":
        columns = (
            [getattr(own, field.name) for own in widened(parts)] for field in fields(cls)[1:]
        )
        return cls(name, *map(np.concatenate, columns))

    def save(self, path: Path) -> None:
        np.savez(path, **{field.name: getattr(self, field.name) for field in fields(self)})

    @classmethod
    def load(cls, path: Path) -> "Category":
        with np.load(path) as stored:
            return cls(str(stored["name"]), *(stored[field.name] for field in fields(cls)[1:]))


def widened(categories: Sequence[Category]) -> list[Category]:
    """With zeros after the inputs of those that have fewer than the others."""
    width = max(own.inputs.shape[1] for own in categories)
    return [
        replace(own, inputs=np.pad(own.inputs, [(0, 0), (0, width - own.inputs.shape[1])]))
        for own in categories
    ]


def basic_level(categories: Sequence[Category]) -> Category:
    """All the objects as one task, in which an image's class is just its category."""
    named = [replace(own, labels=np.full(len(own.labels), own.name)) for own in categories]
    return Category.joined("all objects", named)


def load_categories(
    paths: Sequence[Path], level: str = "subordinate"
) -> tuple[Category, list[Category]]:
    """The faces, which come first, and the object categories as they are learnt at `level`."""
    faces, *objects = widened(list(map(Category.load, paths)))
    return faces, [basic_level(objects)] if level == "basic" else objects


def check_together(categories: Sequence[Category]) -> None:
    """Refuse categories that would leak into each other."""
    trained = {mark: c.name for c in categories for mark in c.fingerprints[c.roles == "train"]}
    for category in categories:
        unseen = ~np.isin(category.roles, ["train", "copy"])
        for label, mark in zip(category.labels[unseen], category.fingerprints[unseen], strict=True):
            if mark in trained:
                raise InputError(
                    f"An image of the class '{label}' in '{category.name}' is held out for "
                    f"testing, but '{trained[mark]}' trains on a copy. Keep it in one data set."
                )
