"""A fitted PCA for each band of a front end, which turns its features into network inputs."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptlab.models.expertise.settings import Scaling

Floats = NDArray[np.float64]


class Projection(NamedTuple):
    mean: Floats  # band x value
    axes: Floats  # band x component x value
    spread: Floats  # band x component

    @classmethod
    def load(cls, path: Path) -> "Projection | None":
        with np.load(path) as stored:
            return cls(**stored) if stored else None

    def apply(self, features: NDArray[Any], scaling: Scaling) -> Floats:
        """Network inputs, as image x (band, component)."""
        features = features.reshape(len(features), *self.mean.shape)
        scores = np.empty((len(features), *self.spread.shape))
        for start in range(0, len(features), 256):
            centred = (features[start : start + 256] - self.mean).swapaxes(0, 1)
            scores[start : start + 256] = (centred @ self.axes.swapaxes(1, 2)).swapaxes(0, 1)
        if scaling == "unit_variance":
            scores /= self.spread
        else:
            scores -= scores.mean(axis=2, keepdims=True)
            scores /= np.maximum(scores.std(axis=2, ddof=1, keepdims=True), 1e-30)
        return scores.reshape(len(features), self.spread.size)
