"""Made-up pictures of 100 x 100 pixels, whose statistics are known."""

import numpy as np

Y, X = np.mgrid[:100, :100]
WHITE_NOISE = np.random.default_rng(0).random((100, 100))


def power_law_noise(exponent, seed=0):
    """Noise from 0 to 1, whose power goes as its frequency to the `exponent`."""
    along_a_side = np.fft.fftfreq(100)
    frequencies = np.hypot(along_a_side, along_a_side[:, None]).clip(0.01)
    white = np.random.default_rng(seed).random((100, 100))
    phases = np.exp(1j * np.angle(np.fft.fft2(white)))
    field = np.fft.ifft2(phases * frequencies ** (exponent / 2)).real
    return (field - field.min()) / np.ptp(field)
