"""The blur of a viewer's eye."""

import numpy as np
import pytest
from PIL import Image

from perceptlab import api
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


@pytest.mark.parametrize("file_name", ["stripes.png", "stripes.jpg"])
def test_fine_stripes_fade_to_the_grey_that_gives_as_much_light(file_name, tmp_path):
    stripes = np.tile(np.uint8([0, 255]), (1200, 600))
    Image.fromarray(stripes).save(tmp_path / file_name, quality=100)
    eye = {"acuity": 0.35, "distance_mm": 100, "width_mm": 120}
    measures = api.measure_image(tmp_path / file_name, viewer=eye)
    assert measures["colour_lightness"] == pytest.approx(116 * 0.5 ** (1 / 3) - 16, abs=0.5)
