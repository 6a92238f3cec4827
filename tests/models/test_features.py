import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.signal import convolve2d
from scipy.stats import zscore

from perceptlab.base.errors import InputError
from perceptlab.models.expertise.gabor import Bank
from perceptlab.models.expertise.pca import fit
from perceptlab.models.expertise.settings import Gabor


@pytest.mark.parametrize(("size", "scales", "orientations", "grid"), [(64, 5, 8, 8), (21, 2, 3, 4)])
def test_gabor_features_match_a_direct_convolution(size, scales, orientations, grid):
    image = np.random.default_rng(0).random((size, size))
    y, x = np.mgrid[1 - size : size, 1 - size : size]
    places = [int((i + 0.5) * size / grid) for i in range(grid)]
    expected = np.empty((scales, orientations, grid, grid))
    for s in range(scales):
        for o in range(orientations):
            k, angle = 2 ** (s + 1) * 2 * np.pi / size, o * np.pi / orientations
            wave = np.exp(1j * k * (x * np.cos(angle) + y * np.sin(angle)))
            kernel = wave * np.exp(-(k**2) * (x**2 + y**2) / (2 * np.pi**2))
            response = convolve2d(kernel, image - image.mean(), mode="valid")
            expected[s, o] = np.abs(response[np.ix_(places, places)])
    expected /= expected.sum(axis=1, keepdims=True)
    found = Bank(size, Gabor(scales=scales, orientations=orientations, grid=grid, sigma=np.pi))(
        image[None]
    )
    np.testing.assert_allclose(found.ravel(), expected.ravel(), atol=2e-6)


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.floats(0.01, 100), st.floats(-5, 5), st.integers(1, 40))
def test_gabor_features_ignore_brightness_contrast_and_batch(gain, offset, count):
    images, bank = (
        np.random.default_rng(1).random((count, 32, 32)),
        Bank(32, Gabor(scales=4, orientations=8, grid=4, sigma=np.pi)),
    )
    np.testing.assert_allclose(bank(images * gain + offset)[-1], bank(images[-1:])[0], atol=1e-5)


def test_a_flat_image_has_zero_features():
    assert not Bank(32, Gabor(scales=4, orientations=8, grid=4, sigma=np.pi))(
        np.full((1, 32, 32), 7, np.uint16)
    ).any()


@pytest.mark.parametrize("scaling", ["unit_variance", "per_image"])
def test_bandpass_pca_matches_the_covariance_s_eigenvectors(scaling):
    train, test = np.split(np.random.default_rng(0).normal(size=(360, 3, 50)), [60])
    expected = []
    for own, asked in zip(train.swapaxes(0, 1), test.swapaxes(0, 1), strict=True):
        variances, axes = (part[..., :-9:-1] for part in np.linalg.eigh(np.cov(own.T)))
        axes = axes * np.sign(axes[np.abs(axes).argmax(axis=0), range(8)])
        scores = (asked - own.mean(axis=0)) @ axes
        expected.append(
            zscore(scores, axis=1, ddof=1) if scaling == "per_image" else scores / variances**0.5
        )
    found = fit(train, 8, "set").apply(test, scaling)
    np.testing.assert_allclose(found, np.hstack(expected), atol=1e-9)


def test_too_few_images_for_the_pca_are_refused():
    with pytest.raises(InputError, match=r"moths vary in only 5 ways.*pca\.components"):
        fit(np.random.default_rng(0).normal(size=(6, 2, 50)), 8, "moths")
