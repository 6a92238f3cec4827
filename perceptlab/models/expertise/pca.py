"""Split data sets, and fit a PCA to each band of their features, such as a scale of Gabors."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.decomposition import PCA

from perceptlab.base.errors import InputError
from perceptlab.models.expertise.projection import Projection
from perceptlab.models.expertise.sampling import assign_roles
from perceptlab.models.expertise.settings import Pca, Sample
from perceptlab.models.expertise.sources import Split, Vectors

_NEGLIGIBLE_SD = 1e-6  # As a share of the largest feature.


def exact_pca(rows: NDArray[np.floating], components: int) -> PCA:
    """A PCA by a full SVD. Left to itself, scikit-learn would pick a random solver at our sizes."""
    pca = PCA(min(components, *rows.shape), svd_solver="full")
    with np.errstate(invalid="ignore"):  # Rows that do not vary explain 0 of 0.
        return pca.fit(rows.astype(np.float64))


def fit(training: NDArray[np.floating], components: int, name: str) -> Projection:
    """Fit to training images alone, given as image x band x value.

    A single band keeps fewer `components` if it has no more. Several must all have that many.
    """
    bands = [exact_pca(band, components) for band in training.swapaxes(0, 1)]
    sds = np.sqrt([band.explained_variance_ for band in bands])
    varies = sds > _NEGLIGIBLE_SD * np.abs(training).max()
    rank = varies.sum(axis=1).min()
    needed = components if len(bands) > 1 else min(components, 2)
    if rank < needed:
        raise InputError(
            f"The {len(training)} training images of {name} vary in only {rank} ways, fewer "
            f"than expertise.pca.components needs ({components}). Add images, or lower that."
        )
    return Projection(
        mean=np.array([band.mean_ for band in bands]),
        axes=np.array([band.components_[:rank] for band in bands]),
        spread=sds[:, :rank],
    )


def _needs_pca(data_set: Vectors, settings: Pca, inputs: int) -> bool:
    """A front end's features always do. A user's do if they are too many, unless used as given."""
    if data_set.values.ndim == 3:
        return True
    return data_set.values.shape[1] > inputs and settings.supplied == "reduced"


def _group_by_pca(sets: Sequence[Vectors], settings: Pca, inputs: int) -> list[list[int]]:
    """For each PCA that is needed, the places of the sets that it is fitted to."""
    places = [n for n, data_set in enumerate(sets) if _needs_pca(data_set, settings, inputs)]
    if settings.fit != "pooled":
        return [[n] for n in places]
    by_shape = defaultdict(list)
    for n in places:
        by_shape[sets[n].values.shape[1:]].append(n)
    return list(by_shape.values())


def draw_splits(
    sets: Sequence[Vectors], sample: Sample, settings: Pca, inputs: int, seed: int
) -> list[Split]:
    """One draw from each set. Every PCA is fitted to that draw's training images alone.

    A PCA gives the network's usual number of `inputs`. Pooling joins features of one shape.
    """
    roles = [
        np.array(assign_roles(data_set.entries, sample, seed, data_set.name)) for data_set in sets
    ]
    projections: dict[int, Projection] = {}
    for group in _group_by_pca(sets, settings, inputs):
        training = np.concatenate([sets[n].values[roles[n] == "train"] for n in group])
        # A user's features are a single band.
        training = training.reshape(len(training), -1, training.shape[-1])
        components = max(inputs // training.shape[1], 1)
        projection = fit(training, components, ", ".join(sets[n].name for n in group))
        for n in group:
            projections[n] = projection
    return [Split(roles[n], projections.get(n)) for n in range(len(sets))]
