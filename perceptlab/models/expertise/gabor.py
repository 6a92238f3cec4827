"""The Gabor bank: magnitudes on a coarse grid, normalised over orientations."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptlab.models.expertise.settings import Gabor


class Bank:
    """Kernels exp(i k·x) exp(-k²|x|² / 2 sigma²), with 2, 4, 8, ... cycles across the image.

    Each kernel is a product of one factor in x and one in y, and only a few positions are kept.
    So two small matrix products give what a full convolution would.
    """

    def __init__(self, size: int, settings: Gabor) -> None:
        scales, orientations, grid = settings.scales, settings.orientations, settings.grid
        self.size, self.sigma = size, settings.sigma
        self.shape = scales, orientations, grid, grid
        self.frequencies = 2.0 ** np.arange(1, scales + 1) * 2 * np.pi / size
        self.angles = np.arange(orientations) * np.pi / orientations
        self.positions = ((np.arange(grid) + 0.5) * size / grid).astype(int)
        # The filters past a quarter turn mirror those before it, and come from the same products.
        factors = (own[:, : orientations // 2 + 1] for own in self.factors(self.positions))
        across, down = (np.concatenate([own.real, own.imag], axis=2) for own in factors)
        self._across = across.reshape(scales, -1, size).astype(np.float32)
        self._down = down.astype(np.float32)

    def factors(self, centres: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        """The kernels' factors in x and in y, each scale x orientation x centre x pixel."""
        k = self.frequencies[:, None, None, None]
        offset = centres[:, None] - np.arange(self.size)
        envelope = np.exp(-((k * offset / self.sigma) ** 2) / 2)
        envelope[envelope < 1e-12] = 0  # Such tails would only become slow denormal numbers.
        angles = self.angles[:, None, None]
        across, down = (np.exp(1j * k * part(angles) * offset) for part in (np.cos, np.sin))
        return envelope * across, envelope * down

    def __call__(self, images: NDArray[Any]) -> NDArray[np.float32]:
        """Features as image x scale x (orientation, row, column)."""
        scales, orientations, grid, _ = self.shape
        direct, step = self._down.shape[1], max(512 // self.size, 1)
        mirrored = slice(orientations - direct, 0, -1)
        features = np.empty((len(images), *self.shape), np.float32)
        for start in range(0, len(images), step):
            batch = images[start : start + step].astype(np.float64)
            batch -= batch.mean(axis=(1, 2), keepdims=True)
            columns = batch.astype(np.float32).reshape(-1, self.size).T
            # Real and imaginary parts in y and in x: scale, orientation, y, row, x, column, image.
            parts = np.empty((scales, direct, 2 * grid, 2 * grid * len(batch)), np.float32)
            for scale in range(scales):
                half = (self._across[scale] @ columns).reshape(direct, -1, self.size)
                np.matmul(self._down[scale], half.swapaxes(1, 2), out=parts[scale])
            (rr, ri), (ir, ii) = parts.reshape(scales, direct, 2, grid, 2, -1).transpose(
                2, 4, 0, 1, 3, 5
            )
            power = (rr - ii) ** 2 + (ri + ir) ** 2, ((rr + ii) ** 2 + (ri - ir) ** 2)[:, mirrored]
            sizes = np.sqrt(np.concatenate(power, axis=1))
            sizes /= np.maximum(sizes.sum(axis=1, keepdims=True), 1e-30)
            features[start : start + step] = np.moveaxis(sizes.reshape(*self.shape, -1), -1, 0)
        return features.reshape(len(images), scales, -1)
