"""From the bytes of a mask file to where its object is."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from perceptlab.base.errors import InputError
from perceptlab.io.images.decode import ANY_DEPTH, open_picture
from perceptlab.io.images.planes import flatten

_NEARLY_WHITE = 230
_HALF_WHITE = 127
_MOST_PARTS = 32  # Values up to this number the object's parts, and are no shades of grey.
_UNSURE = 255  # Among numbered parts, this marks an outline that may or may not be the object.


def open_mask(data: bytes, name: object) -> Image.Image:
    """Decode a mask file to a 1-bit image that is True on its object."""
    return find_object(open_picture(data, name, depth=ANY_DEPTH, profiles="ignore"), name)


def find_object(mask: Image.Image, name: object) -> Image.Image:
    """Return a 1-bit image that is True on the mask's object.

    The object is what is nearer white than black or, with no white, what is not black.
    """
    if mask.mode == "F":
        return Image.fromarray(_object_in_deep_grey(np.asarray(mask)))
    return Image.fromarray(_object_in_8_bits(mask, name))


def _object_in_deep_grey(values: NDArray[np.float32]) -> NDArray[np.bool_]:
    has_numbered_parts = values.max() <= _MOST_PARTS / 65535
    threshold = 0 if has_numbered_parts else values.max() / 2
    return values > threshold


def _object_in_8_bits(mask: Image.Image, name: object) -> NDArray[np.bool_]:
    flat = flatten(mask, behind=0)
    channels = [np.asarray(band) for band in flat.split()]
    # Each pixel's brightest and darkest channel.
    brightest: NDArray[np.uint8] = np.maximum.reduce(channels)
    darkest: NDArray[np.uint8] = np.minimum.reduce(channels)
    peak = int(brightest.max())

    if peak == 0 and mask.has_transparency_data:  # Only the alpha tells the object.
        return np.asarray(mask.convert("RGBA").getchannel("A")) > _HALF_WHITE

    shades = np.flatnonzero(flat.histogram()) % 256  # The histogram has 256 bins for each channel.
    highest_part = shades[shades < _UNSURE].max(initial=0)
    if 0 < highest_part <= _MOST_PARTS and np.array_equal(brightest, darkest):
        return _numbered_parts(brightest, name)

    has_white = darkest.max() >= _NEARLY_WHITE
    has_black = brightest.min() <= peak // 2
    if has_white or not has_black:
        return _nearer_white(flat, brightest, name)

    has_soft_edges = len(shades) > _MOST_PARTS
    return brightest > (peak // 2 if has_soft_edges else 0)


def _numbered_parts(part_numbers: NDArray[np.uint8], name: object) -> NDArray[np.bool_]:
    if 0 < part_numbers.min() < part_numbers.max():  # With no 0, any number may be the background.
        raise _ambiguity_error(name)
    return (part_numbers > 0) & (part_numbers < _UNSURE)


def _nearer_white(
    flat: Image.Image, brightest: NDArray[np.uint8], name: object
) -> NDArray[np.bool_]:
    """Beside white, a colour may well mark the background, as red does in the Leeds set."""
    inside = np.asarray(flat.convert("L")) > _HALF_WHITE
    rim = np.concatenate([inside[0], inside[-1], inside[:, 0], inside[:, -1]])
    # But a colour with white all around it may just as well be the object.
    if rim.all() and (brightest[~inside] > _HALF_WHITE).any():
        raise _ambiguity_error(name)
    return inside


def _ambiguity_error(name: object) -> InputError:
    return InputError(f"{name} leaves open which part is the object. Make that white, on black.")
