"""The Gabor bank: magnitudes on a coarse grid, normalised over orientations."""

import numpy as np
from numpy.typing import NDArray

from perceptlab.models.expertise.settings import Gabor

_PIXEL_ROWS_AT_ONCE = 512
_NEGLIGIBLE_ENVELOPE = 1e-12  # Smaller tails would only become slow denormal numbers.
_SMALLEST_SUM = 1e-30  # A flat image's features stay 0.


def _real_then_imaginary(factors: NDArray[np.complex128]) -> NDArray[np.float32]:
    """From scale x orientation x centre x pixel, to the same with the centres twice over."""
    return np.concatenate([factors.real, factors.imag], axis=2).astype(np.float32)


class Bank:
    """Kernels exp(i k·x) exp(-k²|x|² / 2 sigma²), with 2, 4, 8, ... cycles across the image.

    Each kernel is a product of one factor in x and one in y, and only a few positions are kept.
    So two small matrix products give what a full convolution would.
    """

    def __init__(self, size: int, settings: Gabor) -> None:
        scales, orientations, grid = settings.scales, settings.orientations, settings.grid
        self.size = size
        self.sigma = settings.sigma
        self.shape = scales, orientations, grid, grid
        self.frequencies = 2.0 ** np.arange(1, scales + 1) * 2 * np.pi / size
        self.angles = np.arange(orientations) * np.pi / orientations
        self.positions = ((np.arange(grid) + 0.5) * size / grid).astype(int)

        # The filters past a quarter turn mirror those before it, and come from the same products.
        self._computed = orientations // 2 + 1
        self._mirrored = slice(orientations - self._computed, 0, -1)
        across, down = self.factors(self.positions)
        self._across = _real_then_imaginary(across[:, : self._computed]).reshape(scales, -1, size)
        self._down = _real_then_imaginary(down[:, : self._computed])

    def factors(
        self, centres: NDArray[np.integer]
    ) -> tuple[NDArray[np.complex128], NDArray[np.complex128]]:
        """The kernels' factors in x and in y, each scale x orientation x centre x pixel."""
        k = self.frequencies[:, None, None, None]
        angles = self.angles[:, None, None]
        offsets = centres[:, None] - np.arange(self.size)
        envelope = np.exp(-((k * offsets / self.sigma) ** 2) / 2)
        envelope[envelope < _NEGLIGIBLE_ENVELOPE] = 0
        wave_across = np.exp(1j * k * np.cos(angles) * offsets)
        wave_down = np.exp(1j * k * np.sin(angles) * offsets)
        return envelope * wave_across, envelope * wave_down

    def _filter(self, images: NDArray[np.number]) -> NDArray[np.float32]:
        """Apply the real and the imaginary part of each factor, in all four pairings.

        The result is part in y x part in x x scale x orientation x row x (column, image).
        """
        scales, _, grid, _ = self.shape
        centred = images.astype(np.float64)
        centred -= centred.mean(axis=(1, 2), keepdims=True)
        pixel_rows = centred.astype(np.float32).reshape(-1, self.size)
        products = np.empty((scales, self._computed, 2 * grid, 2 * grid * len(images)), np.float32)
        for scale in range(scales):
            filtered_across = self._across[scale] @ pixel_rows.T
            filtered_across = filtered_across.reshape(self._computed, -1, self.size)
            np.matmul(self._down[scale], filtered_across.swapaxes(1, 2), out=products[scale])
        return products.reshape(scales, self._computed, 2, grid, 2, -1).transpose(2, 4, 0, 1, 3, 5)

    def _magnitudes(self, images: NDArray[np.number]) -> NDArray[np.float32]:
        """Every filter's magnitude, as scale x orientation x row x (column, image)."""
        (real_real, real_imag), (imag_real, imag_imag) = self._filter(images)
        power = (real_real - imag_imag) ** 2 + (real_imag + imag_real) ** 2
        # A mirrored filter has the conjugate factor in x.
        mirrored_power = (real_real + imag_imag) ** 2 + (real_imag - imag_real) ** 2
        every_power = np.concatenate([power, mirrored_power[:, self._mirrored]], axis=1)
        return np.asarray(np.sqrt(every_power))

    def __call__(self, images: NDArray[np.number]) -> NDArray[np.float32]:
        """From image x row x column, to features as image x scale x (orientation, row, column)."""
        batch_size = max(_PIXEL_ROWS_AT_ONCE // self.size, 1)
        features = np.empty((len(images), *self.shape), np.float32)
        for start in range(0, len(images), batch_size):
            batch = slice(start, start + batch_size)
            magnitudes = self._magnitudes(images[batch])
            magnitudes /= np.maximum(magnitudes.sum(axis=1, keepdims=True), _SMALLEST_SUM)
            features[batch] = np.moveaxis(magnitudes.reshape(*self.shape, -1), -1, 0)
        return features.reshape(len(images), len(self.frequencies), -1)
