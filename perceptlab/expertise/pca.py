"""Fit the bandpass PCA: one PCA for each scale of the Gabor bank."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.decomposition import PCA

from perceptlab.errors import InputError
from perceptlab.expertise.projection import Projection


def exact_pca(rows: NDArray[Any], components: int) -> PCA:
    """Left to itself, scikit-learn would pick a random solver at our sizes."""
    with np.errstate(invalid="ignore"):  # Rows that do not vary explain 0 of 0.
        return PCA(min(components, *rows.shape), svd_solver="full").fit(rows.astype(np.float64))


def fit(training: NDArray[Any], components: int, name: str) -> Projection:
    """Fit to training images alone, given as image x scale x value."""
    fits = [exact_pca(scale, components) for scale in training.swapaxes(0, 1)]
    spread = np.sqrt([own.explained_variance_ for own in fits])
    if (rank := (spread > 1e-6).sum(axis=1).min()) < components:
        raise InputError(
            f"The {len(training)} training images of {name} vary in only {rank} ways, fewer "
            f"than expertise.pca.components ({components}). Add images, or lower that."
        )
    return Projection(
        np.array([own.mean_ for own in fits]), np.array([own.components_ for own in fits]), spread
    )
