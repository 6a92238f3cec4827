"""Gabor features against a padded FFT and OpenCV, both in float32 with kernels made ahead."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy import fft

from benchmarks.timing import best_of, compare
from perceptlab.config.resolving import resolve
from perceptlab.io.datasets.generated import generate
from perceptlab.models.expertise.gabor import Bank

Floats = NDArray[np.float32]
# From one centred image, to its magnitudes as scale x orientation x row x column.
Filter = Callable[[Floats], Floats]


def _kernels(bank: Bank, k: float) -> NDArray[np.complex64]:
    """One scale's kernels, as orientation x row x column."""
    # Each kernel is cut at 4 SDs, so that fine scales need little padding.
    reach = min(round(4 * np.pi / k), bank.size - 1)
    y, x = np.mgrid[-reach : reach + 1, -reach : reach + 1]
    angles = bank.angles[:, None, None]
    phase = k * (x * np.cos(angles) + y * np.sin(angles))
    decay = k**2 * (x**2 + y**2) / (2 * np.pi**2)
    return np.asarray(np.exp(1j * phase - decay), np.complex64)


def _fft_filter(bank: Bank) -> Filter:
    rows, columns = np.ix_(bank.positions, bank.positions)
    scales = []
    for k in bank.frequencies:
        kernels = _kernels(bank, k)
        reach = kernels.shape[1] // 2
        side = fft.next_fast_len(max(bank.size + reach, 2 * reach + 1))
        scales.append((fft.fft2(kernels, (side, side)), reach))

    def apply(image: Floats) -> Floats:
        magnitudes = []
        for spectra, reach in scales:
            product = fft.fft2(image, spectra.shape[1:]) * spectra
            filtered = fft.ifft2(product, overwrite_x=True)
            magnitudes.append(np.abs(filtered[:, rows + reach, columns + reach]))
        return np.array(magnitudes)

    return apply


def _opencv_filter(bank: Bank) -> Filter:
    grid = np.ix_(bank.positions, bank.positions)
    parts = []
    for k in bank.frequencies:
        parts += [(kernel.real.copy(), kernel.imag.copy()) for kernel in _kernels(bank, k)]

    def apply(image: Floats) -> Floats:
        magnitudes = []
        for real_kernel, imaginary_kernel in parts:
            real = cv2.filter2D(image, -1, real_kernel, borderType=cv2.BORDER_CONSTANT)
            imaginary = cv2.filter2D(image, -1, imaginary_kernel, borderType=cv2.BORDER_CONSTANT)
            magnitudes.append(np.hypot(real[grid], imaginary[grid]))
        return np.reshape(magnitudes, bank.shape)

    return apply


def _features(peer: Filter, images: NDArray[np.uint16]) -> Floats:
    """A peer's magnitudes, normalised and laid out as the bank's are."""
    magnitudes = np.array([peer((image - image.mean()).astype(np.float32)) for image in images])
    normalised: Floats = magnitudes / magnitudes.sum(axis=2, keepdims=True)
    return normalised.reshape(len(images), magnitudes.shape[1], -1)


def race(size: int, count: int) -> None:
    """Time `count` images of this size in pixels."""
    bank = Bank(size, resolve().expertise.gabor)
    images, _ = generate("faces", 0, size, count // 4, 4)
    with_fft = _fft_filter(bank)
    with_opencv = _opencv_filter(bank)
    peers = {
        "padded FFT": best_of(lambda: _features(with_fft, images), 2),
        "OpenCV": best_of(lambda: _features(with_opencv, images), 2),
    }
    ours = best_of(lambda: bank(images), 5)
    compare(f"Gabor, {size} pixels", count, "images", ours, peers, 2e-3)


def run() -> None:
    cv2.setNumThreads(1)
    race(64, 160)
    race(256, 16)
