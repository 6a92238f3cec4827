"""The Gabor bank against a direct convolution, and what its features must ignore."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.signal import convolve2d

from perceptlab.models.expertise.gabor import Bank
from perceptlab.models.expertise.settings import Gabor


def make_bank(size=32, scales=4, orientations=8, grid=4):
    return Bank(size, Gabor(scales=scales, orientations=orientations, grid=grid, sigma=np.pi))


@pytest.mark.parametrize(("size", "scales", "orientations", "grid"), [(64, 5, 8, 8), (21, 2, 3, 4)])
def test_gabor_features_match_a_direct_convolution(size, scales, orientations, grid):
    image = np.random.default_rng(0).random((size, size))
    y, x = np.mgrid[1 - size : size, 1 - size : size]
    places = [int((i + 0.5) * size / grid) for i in range(grid)]
    expected = np.empty((scales, orientations, grid, grid))
    for scale, orientation in np.ndindex(scales, orientations):
        k = 2 ** (scale + 1) * 2 * np.pi / size
        angle = orientation * np.pi / orientations
        wave = np.exp(1j * k * (x * np.cos(angle) + y * np.sin(angle)))
        envelope = np.exp(-(k**2) * (x**2 + y**2) / (2 * np.pi**2))
        filtered = convolve2d(wave * envelope, image - image.mean(), mode="valid")
        expected[scale, orientation] = np.abs(filtered[np.ix_(places, places)])
    expected /= expected.sum(axis=1, keepdims=True)

    features = make_bank(size, scales, orientations, grid)(image[None])

    np.testing.assert_allclose(features.ravel(), expected.ravel(), atol=2e-6)


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.floats(0.01, 100), st.floats(-5, 5), st.integers(1, 40))
def test_gabor_features_ignore_brightness_contrast_and_batch(gain, offset, count):
    images = np.random.default_rng(1).random((count, 32, 32))
    bank = make_bank()
    np.testing.assert_allclose(bank(images * gain + offset)[-1], bank(images[-1:])[0], atol=1e-5)


def test_a_flat_image_has_zero_features():
    flat = np.full((1, 32, 32), 7, np.uint16)
    bank = make_bank()
    assert not bank(flat).any()
