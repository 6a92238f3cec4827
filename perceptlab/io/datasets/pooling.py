"""Turn a network's maps or tokens into a row of features for each image."""

import math

import numpy as np
from numpy.typing import NDArray

Activations = NDArray[np.float32]


def _average_along(maps: Activations, axis: int, cells: int) -> Activations:
    """Average an axis down to at most so many cells, which overlap if they do not divide it."""
    length = maps.shape[axis]
    if cells >= length:
        return maps
    lines = np.moveaxis(maps, axis, 0)
    means = []
    for cell in range(cells):
        start = math.floor(cell * length / cells)
        stop = math.ceil((cell + 1) * length / cells)
        means.append(lines[start:stop].mean(axis=0))
    return np.stack(means, axis)


def _pool_maps(maps: Activations, most_values: int) -> Activations:
    """From image x channel x row x column, to a row for each image on the finest grid that fits."""
    grid = max(math.isqrt(max(most_values, 0) // maps.shape[1]), 1)
    pooled = _average_along(_average_along(maps, 2, grid), 3, grid)
    return pooled.reshape(len(maps), -1)


def _pool_tokens(tokens: Activations, most_values: int) -> Activations:
    """Pool image x token x channel. A few tokens stand for the whole, and the rest for a square."""
    images, token_count, channels = tokens.shape
    side = math.isqrt(token_count)
    summary = tokens[:, : -(side**2)].reshape(images, -1)
    square = tokens[:, -(side**2) :].reshape(images, side, side, channels)
    pooled = _pool_maps(np.moveaxis(square, 3, 1), most_values - summary.shape[1])
    return np.hstack([summary, pooled])


def pool(activations: Activations, images: int, most_values: int) -> Activations:
    """A layer's activations as a row for each image, with its maps on a coarser grid."""
    if activations.ndim <= 2:
        return activations.reshape(images, -1)
    if activations.ndim > 4 or len(activations) != images:  # Windows of attention have no one grid.
        return np.asarray(activations.reshape(images, -1, activations.shape[-1]).mean(axis=1))
    if activations.ndim == 3:
        return _pool_tokens(activations, most_values)
    has_channels_last = activations.shape[1] == activations.shape[2] != activations.shape[3]
    maps = np.moveaxis(activations, 3, 1) if has_channels_last else activations
    return _pool_maps(maps, most_values)
