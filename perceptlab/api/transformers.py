"""The Gabor bank and the bandpass PCA as scikit-learn transformers."""

import math
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from perceptlab.base.errors import InputError
from perceptlab.config.resolving import defaults, resolve
from perceptlab.io.images import arguments
from perceptlab.models.expertise import pca
from perceptlab.models.expertise.gabor import Bank
from perceptlab.models.expertise.settings import Scaling

_GABOR_DEFAULTS = defaults()["expertise"]["gabor"]
_PCA_DEFAULTS = defaults()["expertise"]["pca"]
_MOST_SCALES = 9
_SIZE_FOR_ANY_SCALES = 1024  # The config refuses more scales than an image has room for.
_FEWEST_ORIENTATIONS = 2


class GaborBank(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turn square grey images into Gabor magnitudes, the expertise model's first stage.

    The magnitudes at each scale and place are normalised to sum to 1 over the orientations.
    The bank learns nothing, so it can be used without `fit`.

    Parameters
    ----------
    scales : int, default=5
        The number of filter sizes, with 2, 4, 8, ... cycles across the image.
    orientations : int, default=8
        The number of orientations, evenly spaced over half a turn.
    grid : int, default=8
        Magnitudes are kept on this many rows and columns.
    sigma : float, default=pi
        The envelope's SD, in radians of the carrier wave.

    See Also
    --------
    load_image : Reads a picture as a square grey image.
    BandpassPCA : Turns these magnitudes into a network's inputs.

    Examples
    --------
    >>> import numpy as np
    >>> from perceptlab.api import GaborBank
    >>> images = np.random.default_rng(0).random((3, 32, 32))
    >>> bank = GaborBank(scales=4, orientations=8, grid=2)
    >>> bank.transform(images).shape
    (3, 128)
    >>> bank.get_feature_names_out()[1]
    'scale0_orientation0_row0_column1'
    """

    def __init__(
        self,
        scales: int = _GABOR_DEFAULTS["scales"],
        orientations: int = _GABOR_DEFAULTS["orientations"],
        grid: int = _GABOR_DEFAULTS["grid"],
        sigma: float = _GABOR_DEFAULTS["sigma"],
    ) -> None:
        self.scales = scales
        self.orientations = orientations
        self.grid = grid
        self.sigma = sigma

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        tags.transformer_tags.preserves_dtype = ["float32"]
        tags.input_tags.two_d_array = False
        tags.input_tags.three_d_array = True
        return tags

    def _build_bank(self, size: int) -> Bank:
        config = resolve({"expertise": {"image_size": size, "gabor": self.get_params()}})
        return Bank(config.expertise.image_size, config.expertise.gabor)

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Check the images and the parameters. There is nothing to learn.

        Parameters
        ----------
        X : array-like of shape (n_images, size, size)
            Grey images.
        y : None
            Ignored.

        Returns
        -------
        self : GaborBank
            This transformer.

        Raises
        ------
        InputError
            If the images are not square or hold NaN, or if a parameter does not suit their size.
        """
        images = _square_images(X)
        self._build_bank(images.shape[1])
        return self

    def transform(self, X: ArrayLike) -> NDArray[np.float32]:
        """Filter the images.

        Parameters
        ----------
        X : array-like of shape (n_images, size, size)
            Grey images.

        Returns
        -------
        magnitudes : ndarray of float32, shape (n_images, scales * orientations * grid * grid)
            The columns run over scales, then orientations, then the grid's rows and columns.

        Raises
        ------
        InputError
            If the images are not square or hold NaN, or if a parameter does not suit their size.
        """
        images = _square_images(X)
        bank = self._build_bank(images.shape[1])
        return bank(images).reshape(len(images), -1)

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        """Name the columns that `transform` gives.

        Parameters
        ----------
        input_features : None
            Ignored.

        Returns
        -------
        names : ndarray of str objects
            Such as "scale0_orientation0_row0_column1".
        """
        places = np.ndindex(self.scales, self.orientations, self.grid, self.grid)
        names = [
            f"scale{scale}_orientation{orientation}_row{row}_column{column}"
            for scale, orientation, row, column in places
        ]
        return np.array(names, object)


def _square_images(X: ArrayLike) -> NDArray[Any]:
    expected = "grey images as image x row x column"
    images = arguments.as_numbers(X, expected)
    if images.ndim != 3 or images.shape[1] != images.shape[2]:
        raise InputError(
            f"Expected {expected}, not {images.shape}. Pad them to squares, as load_image does."
        )
    return images


def _infer_scales(rows: NDArray[np.floating]) -> int | None:
    """A GaborBank's scales, from its output: the orientations at each place sum to 1, or to 0."""
    fullest_row = rows[np.abs(rows).sum(axis=1).argmax()]
    if not fullest_row.any():
        return None
    width = len(fullest_row)
    for scales in range(1, _MOST_SCALES + 1):
        largest_grid = math.isqrt(width // (_FEWEST_ORIENTATIONS * scales))
        for grid in range(1, largest_grid + 1):
            if width % (scales * grid**2) != 0:
                continue
            sums = fullest_row.reshape(scales, -1, grid**2).sum(axis=1)
            if (np.isclose(sums, 1, atol=1e-4) | (sums == 0)).all():
                return scales
    return None


class BandpassPCA(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turn Gabor magnitudes into a network's inputs, with one PCA for each scale.

    Parameters
    ----------
    components : int, default=8
        The components that are kept at each scale.
    scales : int, optional
        The number of scales in the features. By default it is inferred from a `GaborBank`'s
        values, so give it if you have changed those.
    scaling : {"unit_variance", "per_image"}, default="unit_variance"
        Whether to give each component unit variance over the training images, or to z-score each
        image's components within a scale.

    Attributes
    ----------
    scales_ : int
        The number of scales, as given or inferred.
    projection_ : Projection
        Each scale's mean and principal axes, and the SD of each component.
    n_features_in_ : int
        The number of features that `fit` was given.
    feature_names_in_ : ndarray of str objects
        Their names, if they came in a table whose columns are all named by strings.

    See Also
    --------
    GaborBank : Gives the magnitudes.
    train_cohort : Trains networks on these inputs.

    Examples
    --------
    >>> import numpy as np
    >>> from sklearn.pipeline import make_pipeline
    >>> from perceptlab.api import BandpassPCA, GaborBank
    >>> images = np.random.default_rng(0).random((12, 32, 32))
    >>> pipeline = make_pipeline(GaborBank(scales=4), BandpassPCA(components=3))
    >>> pipeline.fit_transform(images).shape
    (12, 12)
    >>> pipeline[-1].scales_
    4
    """

    def __init__(
        self,
        components: int = _PCA_DEFAULTS["components"],
        scales: int | None = None,
        scaling: Scaling = _PCA_DEFAULTS["scaling"],
    ) -> None:
        self.components = components
        self.scales = scales
        self.scaling = scaling

    def _checked_rows(self, X: ArrayLike, fitting: bool) -> NDArray[np.floating]:
        try:
            rows = validate_data(
                self,
                X,
                reset=fitting,
                ensure_min_samples=2 if fitting else 1,
                dtype=[np.float64, np.float32],
            )
        except (TypeError, ValueError) as error:
            raise InputError(
                f"Expected one row of Gabor features for each image. {error}"
            ) from None
        return np.asarray(rows)

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Fit a PCA to each scale.

        Parameters
        ----------
        X : array-like of shape (n_images, n_features)
            The training images' magnitudes, one scale after another.
        y : None
            Ignored.

        Returns
        -------
        self : BandpassPCA
            This transformer, fitted.

        Raises
        ------
        InputError
            If `X` is not a table of finite numbers, if `scales` is wrong or cannot be inferred,
            if the images vary in too few ways for `components`, or if a parameter is out of range.
        """
        rows = self._checked_rows(X, fitting=True)
        image_count, width = rows.shape
        inferred_scales = _infer_scales(rows)
        if self.scales is None and inferred_scales is None:
            raise InputError(
                "These are not a GaborBank's own values, so give the number of `scales`."
            )

        settings = {
            "pca": {"components": self.components, "scaling": self.scaling},
            "image_size": _SIZE_FOR_ANY_SCALES,
            "gabor": {"scales": inferred_scales if self.scales is None else self.scales},
        }
        checked = resolve({"expertise": settings}).expertise
        scales = checked.gabor.scales
        if inferred_scales not in (None, scales) or width % scales != 0:
            raise InputError(
                f"These {width} features are not of {scales} scales. Correct `scales`."
            )

        by_scale = rows.reshape(image_count, scales, -1)
        self.projection_ = pca.fit(by_scale, checked.pca.components, "X")
        self.scales_ = scales
        self._n_features_out = self.projection_.spread.size
        return self

    def transform(self, X: ArrayLike) -> NDArray[np.float64]:
        """Project each scale onto its components.

        Parameters
        ----------
        X : array-like of shape (n_images, n_features)
            Magnitudes from the same bank as those that `fit` was given.

        Returns
        -------
        inputs : ndarray of float64, shape (n_images, scales_ * components)
            The components of one scale after another. A single scale has fewer if the training
            images varied in fewer ways.

        Raises
        ------
        InputError
            If `X` is not a table of finite numbers with the features that `fit` was given.
        sklearn.exceptions.NotFittedError
            If `fit` has not been called.
        """
        check_is_fitted(self)
        rows = self._checked_rows(X, fitting=False)
        by_scale = rows.reshape(len(rows), self.scales_, -1)
        return self.projection_.apply(by_scale, self.scaling)
