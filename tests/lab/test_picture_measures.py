"""The standard measures, on pictures whose values are known."""

import numpy as np
import pytest
from simulated_pictures import WHITE_NOISE, X, Y, power_law_noise

from perceptlab import api
from perceptlab.lab.preference.pictures.measures import measure_all


@pytest.mark.parametrize(
    ("name", "picture", "value", "tolerance"),
    [
        ("contrast", 0.5 + 0.2 * np.sin(X * np.pi / 10), 0.2 / 2**0.5, 1e-9),
        ("edge_density", np.clip(X - 49.2, 0, 1), 0.01, 0.001),
        ("edge_density", 0.3 + 0.01 * np.clip(X - 49.2, 0, 1), 0.01, 0.001),
        ("entropy", X % 4 / 4, 2, 1e-9),
        ("compression", WHITE_NOISE, 1, 0.01),
        ("compression", X % 4 / 4, 0, 0.01),
        ("symmetry", (WHITE_NOISE + WHITE_NOISE[:, ::-1]) / 2, 1, 1e-9),
        ("symmetry", (1 + WHITE_NOISE - WHITE_NOISE[:, ::-1]) / 2, -1, 1e-9),
        ("symmetry", (WHITE_NOISE + WHITE_NOISE[::-1]) / 2, 0, 0.05),
        ("sparseness", (X + Y) / 200, 0, 1e-9),
        ("sparseness", (X + Y == 198) * 1.0, 1, 1e-9),
    ],
)
def test_measures_of_pictures_whose_value_is_known(name, picture, value, tolerance):
    assert measure_all(picture)[name] == pytest.approx(value, abs=tolerance)


@pytest.mark.parametrize("exponent", [0, -2, -3])
def test_the_fourier_slope_is_the_one_that_was_built_in(exponent):
    slopes = [measure_all(power_law_noise(exponent, seed))["fourier_slope"] for seed in range(20)]
    assert np.mean(slopes) == pytest.approx(exponent, abs=0.1)


def test_the_colour_of_half_red_and_half_blue():
    red = np.array([53.24, 80.09, 67.20])  # sRGB's primaries in CIELAB
    blue = np.array([32.30, 79.19, -107.86])
    measures = api.measure_image(np.where((X < 50)[..., None], [1.0, 0, 0], [0, 0, 1.0]))
    names = ["colour_lightness", "colour_a", "colour_b"]
    assert [measures[name] for name in names] == pytest.approx((red + blue) / 2, abs=0.05)
    sds = [measures[f"{name}_sd"] for name in names]
    assert sds == pytest.approx(abs(red - blue) / 2, abs=0.05)
    chromas = np.array([np.hypot(*red[1:]), np.hypot(*blue[1:])])
    shares = chromas / chromas.sum()
    assert measures["colour_chroma"] == pytest.approx(chromas.mean(), abs=0.05)
    assert measures["colour_hue_entropy"] == pytest.approx(-shares @ np.log2(shares), abs=1e-3)


def test_a_grey_picture_has_no_trace_of_colour():
    measures = api.measure_image(WHITE_NOISE)
    assert measures["colour_chroma"] == measures["colour_hue_entropy"] == 0
