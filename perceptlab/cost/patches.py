"""Cut an image into overlapping patches, whiten them, and score a rebuilt image."""

import math
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from perceptlab.compiled.cache import kernel

Floats = NDArray[np.float64]
PSNR_CAP = 100.0
_EMPTY_VARIANCE = 1e-12  # An SD of a millionth of the grey range is rounding, not signal.


class Patches(NamedTuple):
    white: Floats  # dimension x patch, largest variance first
    unwhiten: Floats  # pixel of a patch x dimension
    missing: Floats  # the image, less what centring took out of it
    weight: Floats  # for each pixel, 1 / the number of patches that cover it


def whiten(image: NDArray[Any], patch: int, centre: str, most: int | None = None) -> Patches:
    """Whiten by PCA, keeping only dimensions that hold something, and at most `most` of them."""
    windows = sliding_window_view(image.astype(np.float64), (patch, patch))
    centred = windows.transpose(2, 3, 0, 1).copy().reshape(patch * patch, -1)
    if centre == "each_patch":
        centred -= centred.mean(axis=0)
    centred -= centred.mean(axis=1, keepdims=True)

    variances, axes = np.linalg.eigh(centred @ centred.T / centred.shape[1])
    kept = np.flatnonzero(variances > _EMPTY_VARIANCE)[::-1][:most]
    spread, axes = np.sqrt(variances[kept]), axes[:, kept]
    # LAPACK picks signs freely. A fixed uneven ramp settles them, even for symmetric axes.
    axes = axes * np.where(np.sqrt(np.arange(1, len(axes) + 1)) @ axes < 0, -1, 1)

    weight = 1 / np.outer(*(np.convolve(np.ones(n), np.ones(patch)) for n in windows.shape[:2]))
    missing = _overlap(centred, image.shape) * weight
    return Patches((axes / spread).T @ centred, axes * spread, missing, weight)


@cache
def _adder(precision: int) -> Any:
    def add(values: NDArray[Any], patch: int, total: NDArray[Any]) -> None:
        columns = total.shape[1] - patch + 1
        for pixel in range(len(values)):
            down, right = divmod(pixel, patch)
            for row in range(len(total) - patch + 1):
                source, target = values[pixel, row * columns :], total[row + down, right:]
                for column in range(columns):
                    target[column] += source[column]

    return kernel(add, precision)


def _overlap(values: NDArray[Any], shape: tuple[int, ...]) -> NDArray[Any]:
    """Add up patches (pixel of a patch x patch) where they lie in the image."""
    total = np.zeros(shape, values.dtype)
    _adder(values.itemsize)(values, math.isqrt(len(values)), total)
    return total


def error_of(patches: Patches, codes: NDArray[Any], decode: Floats) -> Floats:
    """The rebuilt image minus the original, where the rebuilt patches are `decode @ codes`."""
    total = _overlap(decode.astype(codes.dtype) @ codes, patches.missing.shape)
    error = total.astype(np.float64, copy=False)
    error *= patches.weight
    error -= patches.missing
    return error


def psnr(error: Floats) -> float:
    """In dB, for a grey range of 1. A perfect rebuild gets the cap."""
    squared = float(np.vdot(error, error)) / error.size
    return min(-10 * math.log10(max(squared, 1e-300)), PSNR_CAP)
