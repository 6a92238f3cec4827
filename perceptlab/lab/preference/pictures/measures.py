"""Standard measures of a picture. To add one, write a function and enter it in MEASURES.

Each takes what the models see: one channel from 0 to 1, with NaN outside any mask.
"""

import math
import zlib
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from skimage.feature import canny

Plane = NDArray[Any]


def _levels(plane: Plane) -> NDArray[np.uint8]:
    return (plane[np.isfinite(plane)] * 255).round().astype(np.uint8)


def contrast(plane: Plane) -> float:
    """RMS contrast: the SD of the pixels (Peli 1990)."""
    return float(np.nanstd(plane))


def edge_density(plane: Plane) -> float:
    """The share of pixels on a Canny edge (Rosenholtz, Li & Nakano 2007), at full contrast."""
    inside, low = np.isfinite(plane), np.nanmin(plane)
    stretched = np.nan_to_num((plane - low) / max(np.nanmax(plane) - low, 1e-9))
    return float(canny(stretched, mask=inside).sum() / inside.sum())


def entropy(plane: Plane) -> float:
    """In bits, of the histogram of 256 grey levels (Shannon 1948)."""
    shares = np.unique_counts(levels := _levels(plane)).counts / levels.size
    return float(-(shares * np.log2(shares)).sum())


def compression(plane: Plane) -> float:
    """The pixels' size after lossless compression over their size before (Donderi 2006)."""
    return len(zlib.compress(levels := _levels(plane).tobytes(), 9)) / len(levels)


def fourier_slope(plane: Plane) -> float:
    """Of log power over log frequency, averaged in rings (Redies, Hasenstein & Denzler 2007).

    The rings reach from 4 cycles a picture to 4 pixels a cycle, where resizing starts to tell.
    """
    window = np.outer(*map(np.hanning, plane.shape))
    if not (inside := np.isfinite(plane)).all():  # A sharp outline would add a spectrum of its own.
        window *= np.sin(np.pi / 2 * (ndimage.distance_transform_edt(inside) / 8).clip(0, 1)) ** 2
    power = np.abs(np.fft.fft2(np.nan_to_num(plane - np.nanmean(plane)) * window)) ** 2
    frequency = np.hypot(np.fft.fftfreq(len(plane))[:, None], np.fft.fftfreq(plane.shape[1]))
    if (lowest := 4 / math.sqrt(plane.size)) > 1 / 8:
        return math.nan
    rings = np.geomspace(lowest, 1 / 4, 11)
    counts, x, y = (np.histogram(frequency, rings, weights=w)[0] for w in (None, frequency, power))
    if (filled := (counts > 0) & (y > 0)).sum() < 3:
        return math.nan
    x, y = (np.log(own[filled] / counts[filled]) for own in (x, y))
    return float(np.polyfit(x, y, 1)[0])


def symmetry(plane: Plane) -> float:
    """The correlation of the left half with the mirrored right one (Mayer & Landwehr 2018)."""
    plane = plane[:, ndimage.find_objects(np.isfinite(plane).astype(np.int8))[0][1]]
    left, right = (own[:, : plane.shape[1] // 2] for own in (plane, plane[:, ::-1]))
    both = np.isfinite(left + right)
    if both.sum() < 2 or not (np.ptp(left[both]) and np.ptp(right[both])):
        return math.nan
    return float(np.corrcoef(left[both], right[both])[0, 1])


def sparseness(plane: Plane) -> float:
    """Hoyer's (2004), of the gradient: 0 if all pixels change alike, and 1 if only one does."""
    sizes = np.hypot(np.diff(plane, axis=0)[:, 1:], np.diff(plane, axis=1)[1:])
    if (sizes := sizes[np.isfinite(sizes)]).size < 2 or not sizes.any():
        return math.nan
    root = math.sqrt(sizes.size)
    return float((root - sizes.sum() / np.linalg.norm(sizes)) / (root - 1))


MEASURES: dict[str, Callable[[Plane], float]] = {
    "contrast": contrast,
    "edge_density": edge_density,
    "entropy": entropy,
    "compression": compression,
    "fourier_slope": fourier_slope,
    "symmetry": symmetry,
    "sparseness": sparseness,
}


def measure(plane: Plane) -> dict[str, float]:
    return {name: own(plane.astype(float)) for name, own in MEASURES.items()}
