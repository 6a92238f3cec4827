"""Distances between and within classes."""

from typing import TypedDict

import numpy as np
from numpy.typing import NDArray


class ClassDistances(TypedDict):
    between: float  # the mean distance between two classes' centres
    within: float  # the mean distance from a point to the centre of its class


def class_distances(points: NDArray[np.floating], labels: NDArray[np.intp]) -> ClassDistances:
    """`points` is point x dimension, and `labels` numbers their classes from 0."""
    classes = int(labels.max()) + 1
    centres = np.array([points[labels == k].mean(axis=0) for k in range(classes)])
    between_centres = np.linalg.norm(centres[:, None] - centres, axis=2)
    to_centre = np.linalg.norm(points - centres[labels], axis=1)
    return {
        "between": between_centres.sum() / (classes * (classes - 1)),
        "within": to_centre.mean(),
    }
