"""Cut an image into overlapping patches, whiten them, and score a rebuilt image.

Pixels that are NaN lie outside the object. Only patches with none of those take part.
"""

import math
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from perceptlab.base.compiled.cache import kernel
from perceptlab.base.errors import InputError

Floats = NDArray[np.float64]
PSNR_CAP = 100.0
_EMPTY_VARIANCE = 1e-12  # An SD of a millionth of the grey range is rounding, not signal.
_FEWEST = 16


class Patches(NamedTuple):
    white: Floats  # dimension x patch, largest variance first
    unwhiten: Floats  # pixel of a patch x dimension
    missing: Floats  # the image, less what centring took out of it
    weight: Floats  # for each pixel, 1 / the number of patches that cover it, or else 0
    runs: NDArray[np.int64]  # the patches, as each unbroken run's row, first column and length
    covered: int  # pixels
    variance: float  # of those


def _runs(image: NDArray[Any], patch: int) -> tuple[NDArray[np.bool_], NDArray[np.int64]]:
    """Which patches lie wholly inside the object, and the same as runs."""
    inside = np.zeros((0, 0), bool)
    if min(image.shape) >= patch:
        inside = np.isfinite(image)
        for axis in (0, 1):
            inside = np.logical_and.reduce(
                np.moveaxis(sliding_window_view(inside, patch, axis), 2, 0)
            )
    if inside.sum() < min(_FEWEST, max(inside.size, 1)):
        raise InputError(
            f"has room for only {inside.sum()} patches at the models' size. Crop it to its object, "
            "or raise cost.image_size."
        )
    rows, ends = np.nonzero(np.diff(inside, axis=1, prepend=False, append=False))
    return inside, np.c_[rows[::2], ends[::2], ends[1::2] - ends[::2]].astype(np.int64, order="C")


def whiten(image: NDArray[Any], patch: int, centre: str, most: int | None = None) -> Patches:
    """Whiten by PCA, keeping only dimensions that hold something, and at most `most` of them."""
    inside, runs = _runs(image, patch)
    windows = sliding_window_view(image.astype(np.float64), (patch, patch))
    centred = windows.transpose(2, 3, 0, 1).copy().reshape(patch * patch, -1)
    if not inside.all():
        centred = centred.compress(inside.ravel(), axis=1)
    if centre == "each_patch":
        centred -= centred.mean(axis=0)
    centred -= centred.mean(axis=1, keepdims=True)

    variances, axes = np.linalg.eigh(centred @ centred.T / centred.shape[1])
    kept = np.flatnonzero(variances > _EMPTY_VARIANCE)[::-1][:most]
    spread, axes = np.sqrt(variances[kept]), axes[:, kept]
    # LAPACK picks signs freely. A fixed uneven ramp settles them, even for symmetric axes.
    axes = axes * np.where(np.sqrt(np.arange(1, len(axes) + 1)) @ axes < 0, -1, 1)

    cover = _overlap(np.ones_like(centred), runs, image.shape)
    weight, scored = (cover > 0) / np.maximum(cover, 1), image[cover > 0].astype(np.float64)
    missing = _overlap(centred, runs, image.shape) * weight
    white = (axes / spread).T @ centred
    return Patches(white, axes * spread, missing, weight, runs, scored.size, scored.var())


@cache
def _adder(precision: int) -> Any:
    def add(values: NDArray[Any], patch: int, runs: NDArray[Any], total: NDArray[Any]) -> None:
        for pixel in range(len(values)):
            down, right = divmod(pixel, patch)
            done = 0
            for run in range(len(runs)):
                source, target = (
                    values[pixel, done:],
                    total[runs[run, 0] + down, runs[run, 1] + right :],
                )
                for column in range(runs[run, 2]):
                    target[column] += source[column]
                done += runs[run, 2]

    return kernel(add, precision)


def _overlap(values: NDArray[Any], runs: NDArray[Any], shape: tuple[int, ...]) -> NDArray[Any]:
    """Add up patches (pixel of a patch x patch) where they lie in the image."""
    total = np.zeros(shape, values.dtype)
    _adder(values.itemsize)(values, math.isqrt(len(values)), runs, total)
    return total


def error_of(patches: Patches, codes: NDArray[Any], decode: Floats) -> Floats:
    """The rebuilt image minus the original, where the rebuilt patches are `decode @ codes`."""
    total = _overlap(decode.astype(codes.dtype) @ codes, patches.runs, patches.missing.shape)
    error = total.astype(np.float64, copy=False)
    error *= patches.weight
    error -= patches.missing
    return error


def scores_of(patches: Patches, error: Floats) -> tuple[float, float]:
    """PSNR in dB for a grey range of 1, and the share of the variance that was rebuilt."""
    squared = float(np.vdot(error, error)) / patches.covered
    share = 1 - squared / patches.variance if patches.variance > _EMPTY_VARIANCE else math.nan
    return min(-10 * math.log10(max(squared, 1e-300)), PSNR_CAP), share
