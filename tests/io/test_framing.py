"""How a picture is fitted to each model."""

import numpy as np
from picture_samples import GREY, PICTURE, encode, frame_for_cost, frame_for_expertise
from PIL import Image

from perceptlab.io.images.masks import open_mask


def test_transparency_shows_grey():
    transparent_red = Image.new("RGBA", (40, 40), (255, 0, 0, 0))
    np.testing.assert_allclose(frame_for_expertise(transparent_red, 32), 128 / 255)


def test_only_green_is_costed():
    blue = Image.new("RGB", (9, 30), (1, 51, 200))
    np.testing.assert_allclose(frame_for_cost(blue, 20), 0.2)


def test_expertise_pictures_are_padded():
    np.testing.assert_allclose(frame_for_expertise(PICTURE, 70)[10:60], GREY / 255, atol=1e-7)


def test_a_mask_crops_to_its_object():
    colours = np.full((50, 70, 3), (255, 0, 0), np.uint8)  # Red is darker than half, so background.
    colours[10:20, 30:50] = 200
    mask = open_mask(encode(Image.fromarray(colours), "PNG"), "m")
    expected = np.full((20, 20), 128.0)
    expected[5:15] = GREY[10:20, 30:50]
    np.testing.assert_allclose(frame_for_expertise(PICTURE, 20, mask) * 255, expected, atol=1e-4)
