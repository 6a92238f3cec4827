"""Distances between and within classes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def spread(points: NDArray[Any], labels: NDArray[Any]) -> dict[str, float]:
    """The mean distance between class centres, and from each point to its own centre."""
    centres = np.array([points[labels == k].mean(axis=0) for k in range(labels.max() + 1)])
    apart = np.linalg.norm(centres[:, None] - centres, axis=2)
    return {
        "between": apart.sum() / (len(centres) * (len(centres) - 1)),
        "within": np.linalg.norm(points - centres[labels], axis=1).mean(),
    }
