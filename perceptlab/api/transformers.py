"""The Gabor bank and the bandpass PCA as scikit-learn transformers."""

import math
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from perceptlab.base.errors import InputError
from perceptlab.config.resolving import defaults, resolve
from perceptlab.io.images.given import numbers
from perceptlab.models.expertise import pca
from perceptlab.models.expertise.gabor import Bank
from perceptlab.models.expertise.settings import Scaling

_GABOR, _PCA = (defaults()["expertise"][name] for name in ("gabor", "pca"))


class GaborBank(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Square grey images, as image x row x column, to normalised Gabor magnitudes."""

    def __init__(
        self,
        scales: int = _GABOR["scales"],
        orientations: int = _GABOR["orientations"],
        grid: int = _GABOR["grid"],
        sigma: float = _GABOR["sigma"],
    ) -> None:
        self.scales, self.orientations, self.grid, self.sigma = scales, orientations, grid, sigma

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit, tags.transformer_tags.preserves_dtype = False, ["float32"]
        tags.input_tags.two_d_array, tags.input_tags.three_d_array = False, True
        return tags

    def _checked(self, X: ArrayLike) -> tuple[NDArray[Any], Bank]:
        images = numbers(X, wanted := "grey images as image x row x column")
        if images.ndim != 3 or images.shape[1] != images.shape[2]:
            raise InputError(
                f"Expected {wanted}, not {images.shape}. Pad them to squares, as load_image does."
            )
        chosen = resolve(
            {"expertise": {"image_size": images.shape[1], "gabor": self.get_params()}}
        ).expertise
        return images, Bank(chosen.image_size, chosen.gabor)

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """There is nothing to learn, so this only checks the images and the parameters."""
        self._checked(X)
        return self

    def transform(self, X: ArrayLike) -> NDArray[np.float32]:
        images, bank = self._checked(X)
        return bank(images).reshape(len(images), -1)

    def get_feature_names_out(self, input_features: object = None) -> NDArray[Any]:
        places = np.ndindex(self.scales, self.orientations, self.grid, self.grid)
        return np.array(
            ["scale{}_orientation{}_row{}_column{}".format(*own) for own in places], object
        )


def _scales_of(rows: NDArray[Any]) -> int | None:
    """A GaborBank's scales, from its output: the orientations at each place sum to 1, or to 0."""
    row = rows[np.abs(rows).sum(axis=1).argmax()]
    for scales in range(1, 10):
        for grid in range(1, math.isqrt(len(row) // (2 * scales)) + 1):
            if row.any() and not len(row) % (scales * grid**2):
                sums = row.reshape(scales, -1, grid**2).sum(axis=1)
                if (np.isclose(sums, 1, atol=1e-4) | (sums == 0)).all():
                    return scales
    return None


class BandpassPCA(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """One PCA for each scale of a GaborBank's output. By default that output shows the `scales`."""

    def __init__(
        self,
        components: int = _PCA["components"],
        scales: int | None = None,
        scaling: Scaling = _PCA["scaling"],
    ) -> None:
        self.components, self.scales, self.scaling = components, scales, scaling

    def _rows(self, X: ArrayLike, reset: bool) -> NDArray[Any]:
        try:
            return np.asarray(
                validate_data(
                    self,
                    X,
                    reset=reset,
                    ensure_min_samples=1 + reset,
                    dtype=[np.float64, np.float32],
                )
            )
        except (TypeError, ValueError) as error:
            raise InputError(
                f"Expected one row of Gabor features for each image. {error}"
            ) from None

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        rows = self._rows(X, reset=True)
        shown = _scales_of(rows)
        if self.scales is None and shown is None:
            raise InputError(
                "These are not a GaborBank's own values, so give the number of `scales`."
            )
        settings = {
            "pca": {"components": self.components, "scaling": self.scaling},
            "image_size": 1024,
        }
        chosen = resolve(
            {
                "expertise": settings
                | {"gabor": {"scales": shown if self.scales is None else self.scales}}
            }
        ).expertise
        if shown not in (None, scales := chosen.gabor.scales) or rows.shape[1] % scales:
            raise InputError(
                f"These {rows.shape[1]} features are not of {scales} scales. Correct `scales`."
            )
        self.projection_ = pca.fit(rows.reshape(len(rows), scales, -1), chosen.pca.components, "X")
        self.scales_, self._n_features_out = scales, self.projection_.spread.size
        return self

    def transform(self, X: ArrayLike) -> NDArray[np.float64]:
        check_is_fitted(self)
        rows = self._rows(X, reset=False)
        return self.projection_.apply(rows.reshape(len(rows), self.scales_, -1), self.scaling)
