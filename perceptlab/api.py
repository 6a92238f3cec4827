"""The workflow's models for notebooks. docs/api.md has examples."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageOps
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from perceptlab import limits
from perceptlab.cost.scoring import fit_all
from perceptlab.errors import InputError
from perceptlab.expertise import pca
from perceptlab.expertise.category import Category
from perceptlab.expertise.gabor import Bank
from perceptlab.expertise.settings import Scaling
from perceptlab.expertise.testing import score_subjects
from perceptlab.expertise.training import train as train_networks
from perceptlab.images import decode, framing
from perceptlab.images.copies import fingerprint
from perceptlab.images.files import read_file
from perceptlab.planning.config import defaults, resolve

__all__ = ["BandpassPCA", "GaborBank", "InputError", "load_image", "score_image", "train_cohort"]

_EXPERTISE = defaults()["expertise"]
_GABOR, _PCA = _EXPERTISE["gabor"], _EXPERTISE["pca"]
# Training inputs, training labels, test inputs, test labels.
Split = tuple[ArrayLike, ArrayLike, ArrayLike, ArrayLike]


def _finite(values: ArrayLike, dimensions: int, wanted: str) -> NDArray[Any]:
    array = np.asarray(values)
    if array.ndim != dimensions or not array.size or not np.isfinite(array).all():
        raise InputError(f"Expected {wanted}, with no NaN. Got the shape {array.shape}.")
    return array


def load_image(path: str | Path, size: int = _EXPERTISE["image_size"]) -> NDArray[np.float32]:
    """A picture as the expertise model sees it: grey from 0 to 1, padded to a square."""
    picture = decode.open_picture(read_file(Path(path)), path, size * framing.OVERSAMPLE)
    return framing.padded_grey(picture, None, size, path)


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

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return True

    def transform(self, X: ArrayLike) -> NDArray[np.float32]:
        images = _finite(X, 3, "grey images as image x row x column")
        size = images.shape[1]
        if images.shape[2] != size:
            raise InputError(
                f"The images are {images.shape[1:]}. Pad them to squares, as load_image does."
            )
        checked = resolve({"expertise": {"image_size": size, "gabor": self.get_params()}})
        return Bank(size, checked.expertise.gabor)(images).reshape(len(images), -1)


class BandpassPCA(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """One PCA for each scale of a GaborBank's output."""

    def __init__(
        self,
        components: int = _PCA["components"],
        scales: int = _GABOR["scales"],
        scaling: Scaling = _PCA["scaling"],
    ) -> None:
        self.components, self.scales, self.scaling = components, scales, scaling

    def _by_scale(self, X: ArrayLike) -> NDArray[Any]:
        rows = _finite(X, 2, "one row of Gabor features for each image")
        if rows.shape[1] % self.scales:
            raise InputError(f"{rows.shape[1]} features do not divide into {self.scales} scales.")
        return rows.reshape(len(rows), self.scales, -1)

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        resolve({"expertise": {"pca": {"components": self.components, "scaling": self.scaling}}})
        self.projection_ = pca.fit(self._by_scale(X), self.components, "X")
        return self

    def transform(self, X: ArrayLike) -> NDArray[np.float64]:
        check_is_fitted(self)
        return self.projection_.apply(self._by_scale(X), self.scaling)


def _category(name: str, split: Split) -> Category:
    train, test = (
        _finite(part, 2, f"the inputs of {name} as image x feature") for part in split[::2]
    )
    known, asked = (np.asarray(part).astype(str) for part in split[1::2])
    if (known.shape, asked.shape, train.shape[1]) != ((len(train),), (len(test),), test.shape[1]):
        raise InputError(f"Give {name} as (train inputs, train labels, test inputs, test labels).")
    if not set(asked) <= set(known):
        raise InputError(f"{name} has a test label that no training image has.")
    inputs, roles = np.r_[train, test], np.repeat(["train", "test"], [len(train), len(test)])
    return Category(
        name, inputs, np.r_[known, asked], roles, np.array([fingerprint(row) for row in inputs])
    )


def train_cohort(
    faces: Split,
    objects: Mapping[str, Split],
    hidden: Sequence[int],
    epochs: Sequence[int],
    seed: int = defaults()["seed"],
    **network: Any,
) -> pd.DataFrame:
    """Train one subject for each pair of `hidden` and `epochs`, and score each category.

    Further keywords override `expertise.network` in config.yaml.
    """
    settings = resolve({"expertise": {"network": network}}).expertise.network
    allowed = range(1, limits.HIDDEN_UNITS + 1), range(limits.EPOCHS + 1)
    if not (
        objects
        and 0 < len(hidden) == len(epochs)
        and all(
            int(n) == n and int(n) in ok
            for ns, ok in zip((hidden, epochs), allowed, strict=True)
            for n in ns
        )
    ):
        raise InputError(
            f"Give at least one object category and, for each subject, a whole number of hidden "
            f"units from 1 to {limits.HIDDEN_UNITS} and of epochs from 0 to {limits.EPOCHS}."
        )
    subjects = [
        {"subject": n, "hidden": int(h), "epochs": int(e)}
        for n, (h, e) in enumerate(zip(hidden, epochs, strict=True))
    ]
    categories = [_category(name, split) for name, split in objects.items()]
    first = _category("faces", faces)
    snapshots = train_networks(subjects, (seed, "network"), first, categories, settings)
    return pd.DataFrame(score_subjects(snapshots, first, categories))


def score_image(
    image: str | Path | Image.Image | NDArray[Any],
    starts: int = defaults()["cost"]["starts"],
    seed: int = defaults()["seed"],
    size: int = defaults()["cost"]["image_size"],
    **model: Any,
) -> pd.DataFrame:
    """The PSNR of every start under each model and baseline, just as `cost.images` gives it.

    An array holds uint8, or floats from 0 to 1. Further keywords override `cost.model`.
    """
    settings = resolve({"cost": {"starts": starts, "image_size": size, "model": model}}).cost
    if isinstance(image, str | Path):
        green = framing.read_green(Path(image), size)
    else:
        green = framing.cropped_green(
            decode.checked(_picture(image), "The image"), size, "The image"
        )
    fits = fit_all(green, starts, (seed, fingerprint(green)), settings.model)
    return pd.DataFrame(fit.row() for fit in fits)


def _picture(image: Image.Image | NDArray[Any]) -> Image.Image:
    if isinstance(image, Image.Image):
        return ImageOps.exif_transpose(image)
    image = np.asarray(image)
    if image.dtype == np.uint8 or (image.dtype == np.uint16 and image.ndim == 2):
        return Image.fromarray(image)
    if image.dtype.kind == "f" and (image.ndim == 2 or image.shape[2:] == (3,)):
        return Image.fromarray((image if image.ndim == 2 else image[..., 1]).astype(np.float32))
    raise InputError(
        f"Give an array of uint8, or of grey or RGB floats, not {image.dtype} {image.shape}."
    )
