"""What each change does to a test image."""

import numpy as np
import pytest

from perceptlab.io.datasets.generated import generate
from perceptlab.models.expertise.changes import apply_changes

IMAGES, _ = generate("faces", 0, 64, 5, 16)
WHITE = 65535
GREY = 32768


def change(images, **amounts):
    """The changed images, from 0 to 1. Lengths are in pixels of an image that is 64 wide."""
    batches = apply_changes([images.copy()], list(amounts.items()), 64, (0,))
    return next(batches) / WHITE


def amplitudes(image):
    return np.abs(np.fft.fft2(image))


def test_exact_changes():
    images = IMAGES[:2]
    original = images / WHITE
    np.testing.assert_array_equal(change(images, rotate=180), original[:, ::-1, ::-1])
    np.testing.assert_array_equal(change(images, rotate=90), np.rot90(original, axes=(1, 2)))
    np.testing.assert_array_equal(change(images, mirror=True), original[..., ::-1])
    negative = change(images, reverse_contrast=True)
    np.testing.assert_allclose(negative, 1 - original, atol=1e-12)


@pytest.mark.parametrize("side", [64, 256])
def test_blur_is_the_same_at_any_front_end_s_size(side):
    cycles = 4
    amplitude = 20000
    blur = 3
    wave = np.cos(2 * np.pi * cycles * (np.arange(side) + 0.5) / side) * np.ones((1, side, 1))

    blurred = change((GREY + amplitude * wave).astype(np.uint16), blur=blur)

    gain = np.exp(-2 * (np.pi * blur * cycles / 64) ** 2)
    expected = 0.5 + gain * wave * amplitude / WHITE
    assert np.abs(blurred - expected).max() < 0.002


@pytest.mark.parametrize("side", [64, 256])
def test_noise_is_the_same_at_any_front_end_s_size(side):
    in_colour = np.full((2, side, side, 3), GREY, np.uint16)
    noisy = change(in_colour, noise=0.1)
    assert noisy.std() == pytest.approx(0.1, rel=0.05)
    assert (noisy[0] != noisy[1]).any()

    small_and_grey = change(in_colour[:, :64, :64, 0], noise=0.1)
    step = side // 64
    np.testing.assert_array_equal(noisy[:, ::step, ::step, 1], small_and_grey)


def test_scrambling_keeps_the_amplitudes_and_loses_the_picture():
    faint = (IMAGES[:1] // 4 + 24000).astype(np.uint16)  # So that nothing is clipped.
    original = faint[0] / WHITE
    scrambled = change(faint, scramble_phase=1)[0]
    np.testing.assert_allclose(amplitudes(scrambled), amplitudes(original), atol=0.01)
    assert abs(np.corrcoef(scrambled.ravel(), original.ravel())[0, 1]) < 0.4
