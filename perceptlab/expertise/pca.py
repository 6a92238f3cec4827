"""Split data sets and fit the bandpass PCA: one PCA for each scale of the Gabor bank."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.decomposition import PCA

from perceptlab.errors import InputError
from perceptlab.expertise.projection import Projection
from perceptlab.expertise.sampling import assign_roles
from perceptlab.expertise.settings import Pca, Sample
from perceptlab.expertise.sources import Split, Vectors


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


def split(sets: Sequence[Vectors], sample: Sample, settings: Pca, seed: int) -> list[Split]:
    """One draw from each set. Every PCA is fitted to that draw's training images alone."""
    roles = [np.array(assign_roles(own.entries, sample, seed, own.name)) for own in sets]
    pictured = [n for n, own in enumerate(sets) if own.values.ndim == 3]
    projections: dict[int, Projection] = {}
    for together in (
        [pictured] if settings.fit == "pooled" and pictured else [[n] for n in pictured]
    ):
        trained = np.concatenate([sets[n].values[roles[n] == "train"] for n in together])
        fitted = fit(trained, settings.components, ", ".join(sets[n].name for n in together))
        projections |= dict.fromkeys(together, fitted)
    return [Split(own, projections.get(n)) for n, own in enumerate(roles)]
