"""The object of a mask is found however a tool saved it."""

import numpy as np
import pytest
from picture_samples import GREY, encode
from PIL import Image

from perceptlab.base.errors import InputError
from perceptlab.io.images.masks import open_mask

TRIANGLE = np.tri(50, 70, dtype=np.uint8)
OUTLINE = np.eye(50, 70, 1, np.uint8)
BLACK = (0, 0, 0)


def triangle_in_palette(background, colour):
    picture = Image.fromarray(TRIANGLE, "P")
    picture.putpalette(background + colour)
    return picture


MASKS = {
    "0 and 1": Image.fromarray(TRIANGLE),
    "0 and 1 in 16 bits": Image.fromarray(TRIANGLE.astype(np.uint16)),
    "numbered parts": Image.fromarray(TRIANGLE * (1 + GREY % 3)),
    "an unsure outline": Image.fromarray(TRIANGLE + OUTLINE * 255),
    "dark red on black": triangle_in_palette(BLACK, (128, 0, 0)),
    "blue on black": triangle_in_palette(BLACK, (0, 0, 255)).convert("RGB"),
    "white on red": triangle_in_palette((255, 0, 0), (255, 255, 255)),
    "alpha alone": Image.fromarray(np.dstack([np.zeros_like(TRIANGLE), TRIANGLE * 255])),
}


@pytest.mark.parametrize("form", MASKS)
def test_masks_as_tools_save_them(form):
    np.testing.assert_array_equal(open_mask(encode(MASKS[form], "PNG"), "m"), TRIANGLE)


@pytest.mark.parametrize(("mode", "around", "within"), [("L", 2, 1), ("RGB", "white", "red")])
def test_a_mask_that_could_be_read_either_way_is_refused(mode, around, within):
    mask = Image.new(mode, (30, 30), around)
    mask.paste(within, (5, 5, 20, 20))
    with pytest.raises(InputError, match="which part is the object"):
        open_mask(encode(mask, "PNG"), "m")
