"""Gabor features against a padded FFT and OpenCV, both in float32 with kernels made ahead."""

from typing import Any

import cv2
import numpy as np
from scipy import fft

from benchmarks.timing import best_of, compare
from perceptlab.config.resolving import resolve
from perceptlab.io.datasets.generated import generate
from perceptlab.models.expertise.gabor import Bank


def race(size: int, count: int) -> None:
    bank = Bank(size, resolve().expertise.gabor)
    images = generate("faces", 0, size, count // 4, 4)[0]
    at = np.ix_(bank.positions, bank.positions)

    def kernel(k: float, angle: float, reach: int) -> Any:
        y, x = np.mgrid[-reach : reach + 1, -reach : reach + 1]
        exponent = 1j * k * (x * np.cos(angle) + y * np.sin(angle)) - k**2 * (x**2 + y**2) / (
            2 * np.pi**2
        )
        return np.exp(exponent).astype(np.complex64)

    # Each kernel is cut at 4 SDs, so that fine scales need little padding.
    reaches = [min(round(4 * np.pi / k), size - 1) for k in bank.frequencies]
    kernels = [
        np.array([kernel(k, a, reach) for a in bank.angles])
        for k, reach in zip(bank.frequencies, reaches, strict=True)
    ]
    shapes = [(fft.next_fast_len(max(size + reach, 2 * reach + 1)),) * 2 for reach in reaches]
    spectra = [fft.fft2(own, shape) for own, shape in zip(kernels, shapes, strict=True)]
    parts = [[(own.real.copy(), own.imag.copy()) for own in scale] for scale in kernels]

    def with_fft(image: Any) -> Any:
        full = (
            fft.ifft2(fft.fft2(image, own.shape[1:]) * own, overwrite_x=True) for own in spectra
        )
        return [
            np.abs(own[:, at[0] + reach, at[1] + reach])
            for own, reach in zip(full, reaches, strict=True)
        ]

    def with_opencv(image: Any) -> Any:
        def filtered(part: Any) -> Any:
            return cv2.filter2D(image, -1, part, borderType=cv2.BORDER_CONSTANT)[at]

        return [[np.hypot(*map(filtered, pair)) for pair in scale] for scale in parts]

    def features(method: Any) -> Any:
        sizes = np.array([method((image - image.mean()).astype(np.float32)) for image in images])
        return (sizes / sizes.sum(axis=2, keepdims=True)).reshape(count, 5, -1)

    peers = {
        "padded FFT": best_of(lambda: features(with_fft), 2),
        "OpenCV": best_of(lambda: features(with_opencv), 2),
    }
    ours = best_of(lambda: bank(images), 5)
    compare(f"Gabor, {size} pixels", count, "images", ours, peers, 2e-3)


def run() -> None:
    cv2.setNumThreads(1)
    race(64, 160)
    race(256, 16)
