"""Train and test a cohort of the expertise model on a user's own arrays."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from perceptlab.base import limits
from perceptlab.base.errors import InputError
from perceptlab.config.resolving import defaults, resolve
from perceptlab.io.images import arguments
from perceptlab.io.images.fingerprint import fingerprint
from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.scoring import score_subjects
from perceptlab.models.expertise.subjects import Subject
from perceptlab.models.expertise.training import train

# Training inputs, training labels, test inputs, test labels.
Split = tuple[ArrayLike, ArrayLike, ArrayLike, ArrayLike]


def _finite_array(values: ArrayLike, dimensions: int, expected: str) -> NDArray[Any]:
    array = arguments.as_numbers(values, expected)
    if array.ndim != dimensions:
        raise InputError(f"Expected {expected}. Got the shape {array.shape}.")
    return array


def _category(name: str, split: Split) -> Category:
    """Check a user's split, and join its parts."""
    malformed = f"Give {name} as (train inputs, train labels, test inputs, test labels)."
    if not isinstance(split, Sequence) or len(split) != 4:
        raise InputError(malformed)
    expected = f"the inputs of {name} as image x feature"
    train_inputs = _finite_array(split[0], 2, expected)
    test_inputs = _finite_array(split[2], 2, expected)
    try:
        train_labels = np.asarray(split[1]).astype(str)
        test_labels = np.asarray(split[3]).astype(str)
    except ValueError:
        raise InputError(malformed) from None

    train_count, width = train_inputs.shape
    test_count, test_width = test_inputs.shape
    labels_fit = train_labels.shape == (train_count,) and test_labels.shape == (test_count,)
    if not labels_fit or width != test_width:
        raise InputError(malformed)
    classes = set(train_labels)
    if not set(test_labels) <= classes:
        raise InputError(f"{name} has a test label that no training image has.")
    if not 2 <= len(classes) <= limits.CLASSES or width > limits.INPUTS:
        raise InputError(
            f"{name} needs 2 to {limits.CLASSES:,} classes, and at most {limits.INPUTS:,} inputs."
        )

    inputs = np.concatenate([train_inputs, test_inputs])
    labels = np.concatenate([train_labels, test_labels])
    roles = np.repeat(["train", "test"], [train_count, test_count])
    fingerprints = np.array([fingerprint(row) for row in inputs])
    return Category(name, inputs, labels, roles, fingerprints)


def _within_limits(hidden: NDArray[Any], epochs: NDArray[Any]) -> bool:
    """Whether each subject has a whole number of hidden units and of epochs, and not too many."""
    return bool(
        len(hidden) == len(epochs) <= limits.SUBJECTS
        and np.isin(hidden, range(1, limits.HIDDEN_UNITS + 1)).all()
        and np.isin(epochs, range(limits.EPOCHS + 1)).all()
    )


def train_cohort(
    faces: Split,
    objects: Mapping[str, Split],
    hidden: Sequence[int],
    epochs: Sequence[int],
    seed: int = defaults()["seed"],
    **network: Any,
) -> pd.DataFrame:
    """Train a subject for each pair of `hidden` and `epochs`, and score it on each category.

    A subject's network learns the faces. A copy of it then learns each object category, and is
    tested on the faces and on that category.

    Parameters
    ----------
    faces : tuple of (train_inputs, train_labels, test_inputs, test_labels)
        Inputs are image x feature, such as a `BandpassPCA` gives, with a label for each image.
        There must be at least two classes, and every test label must be among the training ones.
    objects : mapping of str to tuple
        At least one object category by name, each in the same form as `faces`.
    hidden : sequence of int
        Each subject's hidden units, which stand for ability.
    epochs : sequence of int
        Each subject's epochs on objects, which stand for experience.
    seed : int, default=0
        With a subject's number, it decides the starting weights and the order of the images.
    **network
        Settings of `expertise.network` in config.yaml, such as ``momentum=0.1``.

    Returns
    -------
    scores : DataFrame
        A row for each subject and object category. Accuracies are shares of the test images.
        The columns are:

        - ``subject``: the subject's position in `hidden` and `epochs`, from 0.
        - ``hidden``: its hidden units.
        - ``epochs``: its epochs on objects.
        - ``category``: the object category.
        - ``face_epochs``: the epochs on faces that it took, until it stopped.
        - ``face_before``: its accuracy on faces before it learnt the objects.
        - ``face_accuracy``: its accuracy on faces afterwards.
        - ``object_all_outputs``: its accuracy on objects, when the faces' outputs compete too.
        - ``object_within_category``: the same among the category's own outputs.

    Raises
    ------
    InputError
        If a split is malformed or holds NaN, if `hidden` and `epochs` differ in length or are not
        whole numbers within the limits, if one category trains on a copy of another's test image,
        or if a setting is unknown or out of range.

    Examples
    --------
    >>> import numpy as np
    >>> from perceptlab.api import train_cohort
    >>> random = np.random.default_rng(0)
    >>> def make_split():
    ...     class_means = random.normal(size=(3, 10))
    ...     labels = np.tile([0, 1, 2], 8)
    ...     inputs = class_means[labels] + random.normal(0, 0.3, size=(24, 10))
    ...     return inputs[:18], labels[:18], inputs[18:], labels[18:]
    >>> scores = train_cohort(make_split(), {"birds": make_split()}, hidden=[2, 8], epochs=[5, 90])
    >>> scores[["subject", "hidden", "epochs", "category"]]
       subject  hidden  epochs category
    0        0       2       5    birds
    1        1       8      90    birds
    >>> print(scores.loc[1, "object_all_outputs"])
    1.0
    """
    config = resolve({"seed": seed, "expertise": {"network": network}})
    hidden_units = _finite_array(hidden, 1, "`hidden` as a number for each subject")
    object_epochs = _finite_array(epochs, 1, "`epochs` as a number for each subject")
    has_objects = isinstance(objects, Mapping) and len(objects) > 0
    if not has_objects or not _within_limits(hidden_units, object_epochs):
        raise InputError(
            f"Give a mapping of at least one object category and, for each of up to "
            f"{limits.SUBJECTS:,} subjects, a whole number of hidden units from 1 to "
            f"{limits.HIDDEN_UNITS} and of epochs from 0 to {limits.EPOCHS}."
        )

    subjects: list[Subject] = [
        {"subject": i, "hidden": int(hidden_units[i]), "epochs": int(object_epochs[i])}
        for i in range(len(hidden_units))
    ]
    object_categories = [_category(name, split) for name, split in objects.items()]
    face_category = _category("faces", faces)
    identity = config.seed, "network"
    settings = config.expertise.network
    snapshots = train(subjects, identity, face_category, object_categories, settings)
    return pd.DataFrame(score_subjects(snapshots, face_category, object_categories))
