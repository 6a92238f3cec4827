"""Framing a whole picture, as the cost models see it."""

import numpy as np
import pytest
from PIL import Image

from perceptlab.io.images import framing


def test_the_whole_picture_is_seen_in_its_own_shape_and_chosen_channel():
    pixels = np.zeros((100, 400, 3), np.uint8)
    pixels[:, :40, 0] = 255
    red = framing.resize_to_area(Image.fromarray(pixels), None, "", "red", 100)
    green = framing.resize_to_area(Image.fromarray(pixels), None, "", "green", 100)
    assert red.shape == (50, 200)
    assert red.mean() == pytest.approx(0.1, abs=0.002)
    assert green.max() == 0
