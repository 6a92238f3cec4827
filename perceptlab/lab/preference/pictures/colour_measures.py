"""Measures of a picture's colour. To add one, write a function and enter it in COLOUR_MEASURES.

Each takes the pixels inside any mask, in CIELAB.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import entr
from skimage.color import rgb2lab

from perceptlab.io.images.planes import ColourPlanes

_HUE_BINS = 36
_FAINTEST_CHROMA = 2.3  # About the least that can be told from grey. Fainter hues are noise.


class Lab(NamedTuple):
    """One value of each for every pixel."""

    lightness: NDArray[np.float64]
    a: NDArray[np.float64]  # from green to red
    b: NDArray[np.float64]  # from blue to yellow

    @property
    def chroma(self) -> NDArray[np.float64]:
        return np.hypot(self.a, self.b)


def hue_entropy(lab: Lab) -> float:
    """The bits in a histogram of hues, weighted by chroma. A grey picture has none."""
    has_hue = lab.chroma >= _FAINTEST_CHROMA
    if not has_hue.any():
        return 0
    hues = np.arctan2(lab.b, lab.a)[has_hue]
    weights, _ = np.histogram(hues, _HUE_BINS, (-np.pi, np.pi), weights=lab.chroma[has_hue])
    return float(entr(weights / weights.sum()).sum() / np.log(2))


COLOUR_MEASURES: dict[str, Callable[[Lab], float]] = {
    "colour_lightness": lambda lab: lab.lightness.mean(),
    "colour_lightness_sd": lambda lab: lab.lightness.std(),
    "colour_a": lambda lab: lab.a.mean(),
    "colour_a_sd": lambda lab: lab.a.std(),
    "colour_b": lambda lab: lab.b.mean(),
    "colour_b_sd": lambda lab: lab.b.std(),
    "colour_chroma": lambda lab: lab.chroma.mean(),
    "colour_hue_entropy": hue_entropy,
}


def _to_lab(colour: ColourPlanes) -> Lab:
    pixels = colour[np.isfinite(colour).all(axis=2)].astype(float)
    values = rgb2lab(pixels)
    # The conversion leaves greys a trace of colour, which a regression would take for a measure.
    is_grey = np.ptp(pixels, axis=1) == 0
    values[is_grey, 1:] = 0
    return Lab(*values.T)


def measure_colour(colour: ColourPlanes) -> dict[str, float]:
    """Every colour measure of an sRGB picture that is NaN outside any mask, by name."""
    lab = _to_lab(colour)
    return {name: float(function(lab)) for name, function in COLOUR_MEASURES.items()}
