"""Which of a condition's pictures a draw may be tested on.

Here `plain` is a data set as it was given, and `changed` is its version under the condition.
"""

import numpy as np
from numpy.typing import NDArray

from perceptlab.base.errors import InputError
from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.settings import Scaling
from perceptlab.models.expertise.sources import Split, Vectors


def _entries_with_role(data_set: Vectors, split: Split, wanted: str) -> list[dict[str, str]]:
    pairs = zip(data_set.entries, split.roles, strict=True)
    return [entry for entry, role in pairs if role == wanted]


def usable_rows(plain: Vectors, split: Split, changed: Vectors) -> NDArray[np.intp]:
    """The rows of `changed` that show a trained class, and no version of a training image."""
    if "original" not in changed.entries[0]:  # The same images, changed.
        return np.flatnonzero(split.roles == "test")

    training = _entries_with_role(plain, split, "train")
    trained_classes = {entry["label"] for entry in training}
    trained_images = {entry["fingerprint"] for entry in training}
    test_names = {entry["name"] for entry in _entries_with_role(plain, split, "test")}

    def is_usable(entry: dict[str, str]) -> bool:
        # A picture with no original is a new photograph.
        is_held_out = entry["original"] == "" or entry["original"] in test_names
        return (
            is_held_out
            and entry["label"] in trained_classes
            and entry["fingerprint"] not in trained_images
        )

    return np.flatnonzero([is_usable(entry) for entry in changed.entries])


def tested_on(plain: Vectors, split: Split, changed: Vectors, scaling: Scaling) -> Category:
    """The category with the condition's pictures in place of its test images."""
    trained = plain.select(
        np.flatnonzero(split.roles == "train"), "train", split.projection, scaling
    )
    tested = changed.select(usable_rows(plain, split, changed), "test", split.projection, scaling)
    return Category.joined(plain.name, [trained, tested])


def tested_on_headline(
    plain: Vectors, split: Split, changed: Vectors, scaling: Scaling
) -> Category:
    """As `tested_on`, for `expertise.test_condition`, which must leave something to test."""
    category = tested_on(plain, split, changed, scaling)
    if "test" not in category.roles:
        raise InputError(
            f"In a draw of '{plain.name}', expertise.test_condition has no held-out picture of a "
            "trained class. Give that condition a version of every picture. New identities cannot "
            "be the headline test."
        )
    return category
