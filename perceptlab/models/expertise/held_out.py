"""Which of a condition's pictures a draw may be tested on."""

import numpy as np
from numpy.typing import NDArray

from perceptlab.base.errors import InputError
from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.settings import Scaling
from perceptlab.models.expertise.sources import Split, Vectors


def usable(plain: Vectors, split: Split, changed: Vectors) -> NDArray[np.intp]:
    """The rows of `changed` that show a trained class, and no version of a training image."""
    if "original" not in changed.entries[0]:  # The same images, changed.
        return np.flatnonzero(split.roles == "test")
    train, test = (
        [entry for entry, own in zip(plain.entries, split.roles, strict=True) if own == role]
        for role in ("train", "test")
    )
    classes, seen = ({entry[key] for entry in train} for key in ("label", "fingerprint"))
    held_out = {"", *(entry["name"] for entry in test)}
    return np.flatnonzero(
        [
            own["label"] in classes
            and own["original"] in held_out
            and own["fingerprint"] not in seen
            for own in changed.entries
        ]
    )


def tested_on(plain: Vectors, split: Split, changed: Vectors, scaling: Scaling) -> Category:
    """The category with the condition's pictures in place of its test images."""
    trained = plain.rows(np.flatnonzero(split.roles == "train"), "train", split.projection, scaling)
    tested = changed.rows(usable(plain, split, changed), "test", split.projection, scaling)
    return Category.joined(plain.name, [trained, tested])


def as_headline(plain: Vectors, split: Split, changed: Vectors, scaling: Scaling) -> Category:
    if "test" not in (category := tested_on(plain, split, changed, scaling)).roles:
        raise InputError(
            f"In a draw of '{plain.name}', expertise.test_condition has no held-out picture of a "
            "trained class. Give that condition a version of every picture. New identities cannot "
            "be the headline test."
        )
    return category
