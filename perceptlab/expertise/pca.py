"""The bandpass PCA: one PCA for each scale of the Gabor bank."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptlab.errors import InputError
from perceptlab.expertise.settings import Scaling

Floats = NDArray[np.float64]


def principal_axes(centred: NDArray[Any]) -> tuple[Floats, Floats]:
    """The SD along each principal axis, and the axes as rows with their largest entry positive."""
    _, singular, axes = np.linalg.svd(centred, full_matrices=False)
    peaks = axes[np.arange(len(axes)), np.abs(axes).argmax(axis=1)]
    return singular / np.sqrt(max(len(centred) - 1, 1)), axes * np.sign(peaks)[:, None]


class Projection(NamedTuple):
    mean: Floats  # scale x value
    axes: Floats  # scale x component x value
    spread: Floats  # scale x component

    @classmethod
    def fit(cls, training: NDArray[Any], components: int, name: str) -> "Projection":
        """Fit to training images alone, given as image x scale x value."""
        mean = training.mean(axis=0, dtype=np.float64)
        fits = [principal_axes(training[:, scale] - centre) for scale, centre in enumerate(mean)]
        rank = min(int((spread > 1e-6).sum()) for spread, _ in fits)
        if rank < components:
            raise InputError(
                f"The {len(training)} training images of {name} vary in only {rank} ways, fewer "
                f"than expertise.pca.components ({components}). Add images, or lower that."
            )
        spread, axes = (np.array([fit[i][:components] for fit in fits]) for i in (0, 1))
        return cls(mean, axes, spread)

    def apply(self, features: NDArray[Any], scaling: Scaling) -> Floats:
        """Network inputs, as image x (scale, component)."""
        scores = np.empty((len(features), *self.spread.shape))
        for start in range(0, len(features), 256):
            centred = (features[start : start + 256] - self.mean).swapaxes(0, 1)
            scores[start : start + 256] = (centred @ self.axes.swapaxes(1, 2)).swapaxes(0, 1)
        if scaling == "unit_variance":
            scores /= self.spread
        else:
            scores -= scores.mean(axis=2, keepdims=True)
            scores /= np.maximum(scores.std(axis=2, ddof=1, keepdims=True), 1e-30)
        return scores.reshape(len(features), -1)
