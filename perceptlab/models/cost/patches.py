"""Cut an image into overlapping patches, whiten them, and score a rebuilt image.

Pixels that are NaN lie outside the object. Only patches with none of those take part.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from perceptlab.base.compiled.cache import kernel
from perceptlab.base.errors import InputError

Floats = NDArray[np.float64]
Reals = NDArray[np.floating]  # in single or double precision

PSNR_CAP = 100.0
_EMPTY_VARIANCE = 1e-12  # An SD of a millionth of the grey range is rounding, not signal.
_LEAST_SQUARED_ERROR = 1e-300  # A perfect rebuild would have no logarithm.
_FEWEST_PATCHES = 16


class Patches(NamedTuple):
    """An image's whitened patches, with all that it takes to put them together again."""

    white: Floats  # dimension x patch, largest variance first
    unwhiten: Floats  # pixel of a patch x dimension
    centred_image: Floats  # the image, less what centring took out of it
    weight: Floats  # for each pixel, 1 / the number of patches that cover it, or else 0
    runs: NDArray[np.int64]  # the patches, as each unbroken run's row, first column and length
    covered: int  # the number of pixels that lie in any patch
    variance: float  # of those pixels


class Score(NamedTuple):
    psnr: float  # in dB, for a grey range of 1
    variance_rebuilt: float  # as a share; NaN for a flat image


def whiten(image: Reals, patch: int, centre: str, most_dimensions: int | None = None) -> Patches:
    """Whiten the image's patches by PCA, keeping only the dimensions that hold something.

    `patch` is the side of a patch in pixels.
    """
    inside = _patches_inside(image, patch)
    runs = _runs(inside)
    centred = _centred_patches(image, patch, inside, centre)
    axes, sds = _principal_axes(centred, most_dimensions)

    coverage = _overlap(np.ones_like(centred), runs, image.shape)
    is_covered = coverage > 0
    weight = is_covered / np.maximum(coverage, 1)
    covered_pixels = image[is_covered].astype(np.float64)
    return Patches(
        white=(axes / sds).T @ centred,
        unwhiten=axes * sds,
        centred_image=_overlap(centred, runs, image.shape) * weight,
        weight=weight,
        runs=runs,
        covered=covered_pixels.size,
        variance=covered_pixels.var(),
    )


def rebuild_error(patches: Patches, codes: Reals, decoder: Floats) -> Floats:
    """The rebuilt image minus the original, where the rebuilt patches are `decoder @ codes`."""
    rebuilt_patches = decoder.astype(codes.dtype) @ codes
    total = _overlap(rebuilt_patches, patches.runs, patches.centred_image.shape)
    error = total.astype(np.float64, copy=False)
    error *= patches.weight
    error -= patches.centred_image
    return error


def score_error(patches: Patches, error: Floats) -> Score:
    squared_error = float(np.vdot(error, error)) / patches.covered
    psnr = -10 * math.log10(max(squared_error, _LEAST_SQUARED_ERROR))
    if patches.variance > _EMPTY_VARIANCE:
        variance_rebuilt = 1 - squared_error / patches.variance
    else:
        variance_rebuilt = math.nan
    return Score(min(psnr, PSNR_CAP), variance_rebuilt)


def _patches_inside(image: Reals, patch: int) -> NDArray[np.bool_]:
    """Whether each patch lies wholly inside the object, by the place of its top left pixel."""
    if min(image.shape) < patch:
        inside = np.zeros((0, 0), bool)
    else:
        inside = np.isfinite(image)
        for axis in (0, 1):
            windows = sliding_window_view(inside, patch, axis)
            inside = np.logical_and.reduce(np.moveaxis(windows, 2, 0))

    # A tiny image is accepted as long as it has a patch, and a mask takes none away.
    needed = min(_FEWEST_PATCHES, max(inside.size, 1))
    if inside.sum() < needed:
        raise InputError(
            f"has room for only {inside.sum()} patches at the models' size. Crop it to its object, "
            "or raise cost.image_size."
        )
    return inside


def _runs(inside: NDArray[np.bool_]) -> NDArray[np.int64]:
    """The row, first column and length of each unbroken run of patches (run x 3)."""
    # Along a row, the changes alternate between the start of a run and its end.
    rows, changes = np.nonzero(np.diff(inside, axis=1, prepend=False, append=False))
    starts = changes[::2]
    ends = changes[1::2]
    return np.column_stack([rows[::2], starts, ends - starts]).astype(np.int64, order="C")


def _centred_patches(image: Reals, patch: int, inside: NDArray[np.bool_], centre: str) -> Floats:
    """The patches that are `inside`, centred (pixel of a patch x patch)."""
    windows = sliding_window_view(image.astype(np.float64), (patch, patch))
    centred = windows.transpose(2, 3, 0, 1).copy().reshape(patch * patch, -1)
    if not inside.all():
        centred = centred.compress(inside.ravel(), axis=1)
    if centre == "each_patch":
        centred -= centred.mean(axis=0)
    centred -= centred.mean(axis=1, keepdims=True)
    return centred


def _principal_axes(centred: Floats, most_dimensions: int | None) -> tuple[Floats, Floats]:
    """The axes that hold something (pixel of a patch x dimension), and the SD along each."""
    covariance = centred @ centred.T / centred.shape[1]
    variances, axes = np.linalg.eigh(covariance)
    largest_first = np.flatnonzero(variances > _EMPTY_VARIANCE)[::-1]
    kept = largest_first[:most_dimensions]
    axes = axes[:, kept]

    # LAPACK picks signs freely. A fixed uneven ramp settles them, even for symmetric axes.
    ramp = np.sqrt(np.arange(1, len(axes) + 1))
    signs = np.where(ramp @ axes < 0, -1, 1)
    return axes * signs, np.sqrt(variances[kept])


def _overlap(values: Reals, runs: NDArray[np.int64], shape: tuple[int, ...]) -> Reals:
    """Add up patches (pixel of a patch x patch) where they lie in an image of this shape."""
    total = np.zeros(shape, values.dtype)
    patch = math.isqrt(len(values))
    add_patches = _adding_kernel(values.itemsize)
    add_patches(values, patch, runs, total)
    return total


@cache
def _adding_kernel(itemsize: int) -> Callable[..., None]:
    """The loop of `_overlap`, with a cache file for each precision."""

    def add(values: Reals, patch: int, runs: NDArray[np.int64], total: Reals) -> None:
        for pixel in range(len(values)):
            down, right = divmod(pixel, patch)
            done = 0
            for run in range(len(runs)):
                row = runs[run, 0]
                first_column = runs[run, 1]
                length = runs[run, 2]
                source = values[pixel, done:]
                target = total[row + down, first_column + right :]
                for column in range(length):
                    target[column] += source[column]
                done += length

    compiled: Callable[..., None] = kernel(add, itemsize)
    return compiled
