"""The Gabor bank: magnitudes on a coarse grid, normalised over orientations."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


class Bank:
    """Kernels exp(i k·x) exp(-k²|x|² / 2σ²), with 2, 4, 8, ... cycles across the image.

    Each kernel is a product of one factor in x and one in y, and only a few positions are kept.
    So two small matrix products give what a full convolution would.
    """

    def __init__(self, size: int, scales: int, orientations: int, grid: int, sigma: float) -> None:
        self.size, self.sigma = size, sigma
        self.shape = scales, orientations, grid, grid
        self.frequencies = 2.0 ** np.arange(1, scales + 1) * 2 * np.pi / size
        self.angles = np.arange(orientations) * np.pi / orientations
        self.positions = ((np.arange(grid) + 0.5) * size / grid).astype(int)
        across, down = self.factors(self.positions)
        # As pairs of reals, so that the first product, with the real image, is half the work.
        self._across = np.ascontiguousarray(across.swapaxes(2, 3), np.complex64).view(np.float32)
        self._down = down.astype(np.complex64)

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
        features = np.empty((len(images), *self.shape), np.float32)
        step = max(512 // self.size, 1)
        for start in range(0, len(images), step):
            batch = images[start : start + step].astype(np.float64)
            batch -= batch.mean(axis=(1, 2), keepdims=True)
            rows = np.ascontiguousarray(batch.swapaxes(0, 1), np.float32).reshape(-1, self.size)
            for scale in range(scales):
                half = (rows @ self._across[scale]).view(np.complex64)
                whole = self._down[scale] @ half.reshape(orientations, self.size, -1)
                sizes = np.abs(whole)
                sizes /= np.maximum(sizes.sum(axis=0), 1e-30)
                by_image = sizes.reshape(orientations, grid, -1, grid).transpose(2, 0, 1, 3)
                features[start : start + step, scale] = by_image
        return features.reshape(len(images), scales, -1)
