"""Split data sets, and fit a PCA to each band of their features, such as a scale of Gabors."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.decomposition import PCA

from perceptlab.base.errors import InputError
from perceptlab.models.expertise.projection import Projection
from perceptlab.models.expertise.sampling import assign_roles
from perceptlab.models.expertise.settings import Pca, Sample
from perceptlab.models.expertise.sources import Split, Vectors


def exact_pca(rows: NDArray[Any], components: int) -> PCA:
    """Left to itself, scikit-learn would pick a random solver at our sizes."""
    with np.errstate(invalid="ignore"):  # Rows that do not vary explain 0 of 0.
        return PCA(min(components, *rows.shape), svd_solver="full").fit(rows.astype(np.float64))


def fit(training: NDArray[Any], components: int, name: str) -> Projection:
    """Fit to training images alone, given as image x band x value.

    A single band keeps fewer `components` if it has no more. Several must all have that many.
    """
    fits = [exact_pca(band, components) for band in training.swapaxes(0, 1)]
    spread = np.sqrt([own.explained_variance_ for own in fits])
    rank = (spread > 1e-6 * np.abs(training).max()).sum(axis=1).min()
    if rank < (components if len(fits) > 1 else min(components, 2)):
        raise InputError(
            f"The {len(training)} training images of {name} vary in only {rank} ways, fewer "
            f"than expertise.pca.components needs ({components}). Add images, or lower that."
        )
    axes = np.array([own.components_[:rank] for own in fits])
    return Projection(np.array([own.mean_ for own in fits]), axes, spread[:, :rank])


def split(
    sets: Sequence[Vectors], sample: Sample, settings: Pca, inputs: int, seed: int
) -> list[Split]:
    """One draw from each set. Every PCA is fitted to that draw's training images alone.

    A PCA gives the network's usual number of `inputs`. Pooling joins features of one shape.
    """
    roles = [np.array(assign_roles(own.entries, sample, seed, own.name)) for own in sets]
    fitted_together = defaultdict(list)
    for n, shape in enumerate(own.values.shape[1:] for own in sets):
        if len(shape) == 2 or (shape[0] > inputs and settings.supplied == "reduced"):
            fitted_together[shape if settings.fit == "pooled" else n].append(n)
    projections: dict[int, Projection] = {}
    for together in fitted_together.values():
        trained = np.concatenate([sets[n].values[roles[n] == "train"] for n in together])
        trained = trained.reshape(len(trained), -1, trained.shape[-1])
        names = ", ".join(sets[n].name for n in together)
        fitted = fit(trained, max(inputs // trained.shape[1], 1), names)
        projections |= dict.fromkeys(together, fitted)
    return [Split(own, projections.get(n)) for n, own in enumerate(roles)]
