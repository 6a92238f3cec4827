"""One small picture of noise, and the helpers that the tests of pictures share."""

import io

import numpy as np
import tifffile
from PIL import Image

from perceptlab.io.images import framing

GREY = np.random.default_rng(0).integers(0, 256, (50, 70), np.uint8)
PICTURE = Image.fromarray(GREY)
DEEP_PICTURE = Image.fromarray(GREY.astype(np.uint16) * 257)


def encode(picture, file_format, **options):
    """Return the file that Pillow saves."""
    buffer = io.BytesIO()
    picture.save(buffer, file_format, **options)
    return buffer.getvalue()


def encode_tiff(values, **options):
    """Return the file that tifffile saves."""
    buffer = io.BytesIO()
    tifffile.imwrite(buffer, values, **options)
    return buffer.getvalue()


def frame_for_expertise(picture, size, mask=None):
    plane, inside = framing.grey_and_object(picture, mask, "x")
    return framing.pad_to_square(plane, inside, size)


def frame_for_cost(picture, size):
    return framing.resize_to_area(picture, None, "x", "green", size)
