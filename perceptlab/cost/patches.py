"""Cut an image into overlapping patches, whiten them, and score a rebuilt image."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from perceptlab.compiled.cache import helper, kernel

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
    rows, columns = windows.shape[:2]
    centred = windows.transpose(2, 3, 0, 1).copy().reshape(patch * patch, -1)
    if centre == "each_patch":
        centred -= centred.mean(axis=0)
    centred -= centred.mean(axis=1, keepdims=True)

    variances, axes = np.linalg.eigh(centred @ centred.T / centred.shape[1])
    kept = np.flatnonzero(variances > _EMPTY_VARIANCE)[::-1][:most]
    spread, axes = np.sqrt(variances[kept]), axes[:, kept]
    # LAPACK picks signs freely. A fixed uneven ramp settles them, even for symmetric axes.
    axes = axes * np.where(np.sqrt(np.arange(1, len(axes) + 1)) @ axes < 0, -1, 1)

    missing, cover = np.zeros(image.shape), np.zeros(image.shape)
    for pixel, values in enumerate(centred):
        down, right = divmod(pixel, patch)
        missing[down : down + rows, right : right + columns] += values.reshape(rows, columns)
        cover[down : down + rows, right : right + columns] += 1
    unwhiten = np.ascontiguousarray(axes * spread)
    return Patches((axes / spread).T @ centred, unwhiten, missing / cover, 1 / cover)


@helper
def _product(matrix: Floats, row: int, values: Floats, first: int, out: Floats) -> None:
    """out += matrix[row] @ values[:, first : first + len(out)]"""
    for k in range(matrix.shape[1]):
        factor, source = matrix[row, k], values[k, first:]
        for i in range(len(out)):
            out[i] += factor * source[i]


@kernel
def _add_patches(codes: Floats, decode: Floats, patch: int, total: Floats) -> None:
    side = total.shape[1] - patch + 1
    for y in range(len(total) - patch + 1):
        for pixel in range(len(decode)):
            down, right = divmod(pixel, patch)
            _product(decode, pixel, codes, y * side, total[y + down, right : right + side])


def error_of(patches: Patches, codes: Floats, decode: Floats) -> Floats:
    """The rebuilt image minus the original, where the rebuilt patches are `decode @ codes`."""
    total = np.zeros_like(patches.missing)
    codes, decode = (np.ascontiguousarray(part, np.float64) for part in (codes, decode))
    _add_patches(codes, decode, math.isqrt(len(decode)), total)
    return total * patches.weight - patches.missing


def psnr(error: Floats) -> float:
    """In dB, for a grey range of 1. A perfect rebuild gets the cap."""
    squared = float(np.vdot(error, error)) / error.size
    return min(-10 * math.log10(max(squared, 1e-300)), PSNR_CAP)
