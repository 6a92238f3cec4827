"""The blur of a viewer's eye."""

import numpy as np
import pytest

from perceptlab.lab.preference.pictures.settings import Viewer
from perceptlab.lab.preference.pictures.viewer import blur


@pytest.mark.parametrize("upright", [True, False])
def test_the_viewer_scales_a_grating_as_the_formula_says(upright):
    y, x = np.mgrid[:50, :200] + 0.5
    cycles_per_width = 8
    wave = 0.4 * np.cos(2 * np.pi * cycles_per_width / 200 * (x if upright else y))
    cycles_per_degree = cycles_per_width / np.degrees(2 * np.arctan(25 / 300))
    gain = np.exp(-3.56 * (cycles_per_degree / 1.5) ** 2)
    seen = blur(np.float32(0.5 + wave), Viewer(acuity=1.5, distance_mm=300, width_mm=50))
    np.testing.assert_allclose(seen - 0.5, wave * gain, atol=1e-6)
