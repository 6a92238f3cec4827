"""A fitted PCA for each band of a front end, which turns its features into network inputs."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptlab.models.expertise.settings import Scaling

_IMAGES_AT_ONCE = 256
_SMALLEST_SD = 1e-30  # Scores that do not vary become zeros.


class Projection(NamedTuple):
    """The fields' names are those of the arrays in saved networks, so they cannot change."""

    mean: NDArray[np.float64]  # band x value
    axes: NDArray[np.float64]  # band x component x value
    spread: NDArray[np.float64]  # band x component: the SD over the training images

    @classmethod
    def load(cls, path: Path) -> "Projection | None":
        """What `save_projection` wrote."""
        with np.load(path) as stored:
            return cls(**stored) if stored else None

    def apply(self, features: NDArray[np.floating], scaling: Scaling) -> NDArray[np.float64]:
        """Network inputs, as image x (band, component)."""
        images = len(features)
        features = features.reshape(images, *self.mean.shape)
        scores = np.empty((images, *self.spread.shape))
        for start in range(0, images, _IMAGES_AT_ONCE):
            batch = slice(start, start + _IMAGES_AT_ONCE)
            centred_by_band = (features[batch] - self.mean).swapaxes(0, 1)
            scores[batch] = (centred_by_band @ self.axes.swapaxes(1, 2)).swapaxes(0, 1)
        if scaling == "unit_variance":
            scores /= self.spread
        else:
            scores -= scores.mean(axis=2, keepdims=True)
            scores /= np.maximum(scores.std(axis=2, ddof=1, keepdims=True), _SMALLEST_SD)
        return scores.reshape(images, self.spread.size)


def save_projection(path: Path, projection: Projection | None) -> None:
    """Write an .npz file, which is empty for features that are used as given."""
    arrays = projection._asdict() if projection else {}
    np.savez(path, **arrays)
