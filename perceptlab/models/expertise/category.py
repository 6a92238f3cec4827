"""One category as a network meets it: a row of inputs, a label and a role for every image."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptlab.base.errors import InputError


class Examples(NamedTuple):
    """The images that have one role, such as training."""

    inputs: NDArray[np.floating]  # image x feature
    labels: NDArray[np.intp]  # each image's place in Category.classes


@dataclass(frozen=True)
class Category:
    name: str
    inputs: NDArray[np.floating]  # image x feature
    labels: NDArray[np.str_]
    roles: NDArray[np.str_]  # see sampling.assign_roles
    fingerprints: NDArray[np.str_]  # equal for copies of one image

    @cached_property
    def classes(self) -> NDArray[np.str_]:
        """The labels that the network learns, in the order of its outputs."""
        return np.unique(self.labels[self.roles == "train"])

    def part(self, role: str) -> Examples:
        """The inputs and output numbers of the train or test images."""
        has_role = self.roles == role
        return Examples(self.inputs[has_role], np.searchsorted(self.classes, self.labels[has_role]))

    def nearest_mean_accuracy(self) -> float:
        """How well the nearest class mean names the test images: a measure of difficulty."""
        train = self.part("train")
        test = self.part("test")
        means = np.array(
            [train.inputs[train.labels == k].mean(axis=0) for k in range(len(self.classes))]
        )
        # These are squared distances, less a term that is the same for every class.
        distances = (means**2).sum(axis=1) - 2 * test.inputs @ means.T
        return float((distances.argmin(axis=1) == test.labels).mean())

    @classmethod
    def joined(cls, name: str, parts: Sequence["Category"]) -> "Category":
        """One category with the images of all the `parts`, in order."""
        parts = pad_to_same_width(parts)
        return cls(
            name=name,
            inputs=np.concatenate([part.inputs for part in parts]),
            labels=np.concatenate([part.labels for part in parts]),
            roles=np.concatenate([part.roles for part in parts]),
            fingerprints=np.concatenate([part.fingerprints for part in parts]),
        )

    def save(self, path: Path) -> None:
        np.savez(path, **{field.name: getattr(self, field.name) for field in fields(self)})

    @classmethod
    def load(cls, path: Path) -> "Category":
        with np.load(path) as stored:
            return cls(
                name=str(stored["name"]),
                inputs=stored["inputs"],
                labels=stored["labels"],
                roles=stored["roles"],
                fingerprints=stored["fingerprints"],
            )


def pad_to_same_width(categories: Sequence[Category]) -> list[Category]:
    """The categories, with zeros after the inputs of those that have fewer than the others."""
    width = max(category.inputs.shape[1] for category in categories)
    padded = []
    for category in categories:
        missing = width - category.inputs.shape[1]
        padded.append(replace(category, inputs=np.pad(category.inputs, [(0, 0), (0, missing)])))
    return padded


def basic_level(categories: Sequence[Category]) -> Category:
    """All the objects as one task, in which an image's class is just its category."""
    relabelled = [
        replace(category, labels=np.full(len(category.labels), category.name))
        for category in categories
    ]
    return Category.joined("all objects", relabelled)


def load_categories(
    paths: Sequence[Path], level: str = "subordinate"
) -> tuple[Category, list[Category]]:
    """The faces, which come first, and the object categories as they are learnt at `level`."""
    faces, *objects = pad_to_same_width([Category.load(path) for path in paths])
    if level == "basic":
        return faces, [basic_level(objects)]
    return faces, objects


def refuse_leaks(categories: Sequence[Category]) -> None:
    """Refuse categories that would leak into each other."""
    trained_in = {}
    for category in categories:
        for fingerprint in category.fingerprints[category.roles == "train"]:
            trained_in[fingerprint] = category.name

    for category in categories:
        held_out = ~np.isin(category.roles, ["train", "copy"])
        images = zip(category.labels[held_out], category.fingerprints[held_out], strict=True)
        for label, fingerprint in images:
            if fingerprint in trained_in:
                raise InputError(
                    f"An image of the class '{label}' in '{category.name}' is held out for "
                    f"testing, but '{trained_in[fingerprint]}' trains on a copy. Keep it in one "
                    "data set."
                )
