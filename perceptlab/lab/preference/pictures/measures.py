"""Standard measures of a picture. To add one, write a function and enter it in MEASURES.

Each takes what the models see: one channel from 0 to 1, with NaN outside any mask.
"""

import math
import zlib
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from skimage.feature import canny

Pixels = NDArray[np.floating]  # height x width

_SMALLEST_RANGE = 1e-9  # It keeps a flat picture from being divided by zero.
_RINGS = 10
_FEWEST_RINGS = 3
_FEWEST_CYCLES = 4  # a picture, in the innermost ring
_HIGHEST_FREQUENCY = 1 / 4  # in cycles a pixel; above this, resizing starts to tell
_OUTLINE_FADE = 8  # pixels


def _grey_levels(plane: Pixels) -> NDArray[np.uint8]:
    """The pixels inside any mask, as one row of bytes."""
    return (plane[np.isfinite(plane)] * 255).round().astype(np.uint8)


def contrast(plane: Pixels) -> float:
    """RMS contrast: the SD of the pixels (Peli 1990)."""
    return float(np.nanstd(plane))


def edge_density(plane: Pixels) -> float:
    """The share of pixels on a Canny edge (Rosenholtz, Li & Nakano 2007), at full contrast."""
    inside = np.isfinite(plane)
    darkest = np.nanmin(plane)
    grey_range = max(float(np.nanmax(plane) - darkest), _SMALLEST_RANGE)
    stretched = np.nan_to_num((plane - darkest) / grey_range)
    return float(canny(stretched, mask=inside).sum() / inside.sum())


def entropy(plane: Pixels) -> float:
    """The entropy of the histogram of 256 grey levels, in bits (Shannon 1948)."""
    greys = _grey_levels(plane)
    shares = np.unique_counts(greys).counts / greys.size
    return float(-(shares * np.log2(shares)).sum())


def compression(plane: Pixels) -> float:
    """The pixels' size after lossless compression over their size before (Donderi 2006)."""
    raw = _grey_levels(plane).tobytes()
    return len(zlib.compress(raw, zlib.Z_BEST_COMPRESSION)) / len(raw)


def _power_spectrum(plane: Pixels) -> Pixels:
    """The power at each frequency, once the picture fades out at its sides and at any outline."""
    height, width = plane.shape
    window = np.outer(np.hanning(height), np.hanning(width))
    inside = np.isfinite(plane)
    if not inside.all():  # A sharp outline would add a spectrum of its own.
        depth = (ndimage.distance_transform_edt(inside) / _OUTLINE_FADE).clip(0, 1)
        window *= np.sin(np.pi / 2 * depth) ** 2
    centred = np.nan_to_num(plane - np.nanmean(plane))
    return np.asarray(np.abs(np.fft.fft2(centred * window)) ** 2)


def fourier_slope(plane: Pixels) -> float:
    """The slope of log power over log frequency, in rings (Redies, Hasenstein & Denzler 2007).

    The rings reach from 4 cycles a picture to 4 pixels a cycle, and must span an octave.
    """
    lowest_frequency = _FEWEST_CYCLES / math.sqrt(plane.size)
    if lowest_frequency > _HIGHEST_FREQUENCY / 2:
        return math.nan
    height, width = plane.shape
    frequencies = np.hypot(np.fft.fftfreq(height)[:, None], np.fft.fftfreq(width))
    ring_edges = np.geomspace(lowest_frequency, _HIGHEST_FREQUENCY, _RINGS + 1)
    counts, _ = np.histogram(frequencies, ring_edges)
    frequency_sums, _ = np.histogram(frequencies, ring_edges, weights=frequencies)
    power_sums, _ = np.histogram(frequencies, ring_edges, weights=_power_spectrum(plane))

    is_filled = (counts > 0) & (power_sums > 0)
    if is_filled.sum() < _FEWEST_RINGS:
        return math.nan
    log_frequency = np.log(frequency_sums[is_filled] / counts[is_filled])
    log_power = np.log(power_sums[is_filled] / counts[is_filled])
    slope, _ = np.polyfit(log_frequency, log_power, 1)
    return float(slope)


def symmetry(plane: Pixels) -> float:
    """The correlation of the left half with the mirrored right one (Mayer & Landwehr 2018).

    With a mask, the axis runs through the middle of the object.
    """
    _, object_columns = ndimage.find_objects(np.isfinite(plane).astype(np.int8))[0]
    cropped = plane[:, object_columns]
    half_width = cropped.shape[1] // 2
    left = cropped[:, :half_width]
    right = np.fliplr(cropped)[:, :half_width]
    in_both = np.isfinite(left + right)
    if in_both.sum() < 2 or np.ptp(left[in_both]) == 0 or np.ptp(right[in_both]) == 0:
        return math.nan
    return float(np.corrcoef(left[in_both], right[in_both])[0, 1])


def sparseness(plane: Pixels) -> float:
    """Hoyer's (2004) sparseness of the gradient: 0 if all pixels change alike, 1 if one does."""
    gradients = np.hypot(np.diff(plane, axis=0)[:, 1:], np.diff(plane, axis=1)[1:])
    gradients = gradients[np.isfinite(gradients)]
    if gradients.size < 2 or not gradients.any():
        return math.nan
    root_n = math.sqrt(gradients.size)
    return float((root_n - gradients.sum() / np.linalg.norm(gradients)) / (root_n - 1))


MEASURES: dict[str, Callable[[Pixels], float]] = {
    "contrast": contrast,
    "edge_density": edge_density,
    "entropy": entropy,
    "compression": compression,
    "fourier_slope": fourier_slope,
    "symmetry": symmetry,
    "sparseness": sparseness,
}


def measure_all(plane: Pixels) -> dict[str, float]:
    """Every standard measure of a picture, by name."""
    return {name: function(plane.astype(float)) for name, function in MEASURES.items()}
