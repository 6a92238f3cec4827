"""From the bytes of a mask file to where its object is."""

import numpy as np
from PIL import Image

from perceptlab.base.errors import InputError
from perceptlab.io.images.decode import Depth, flatten, open_picture

_WHITE = 230
_MOST_LABELS = 32  # Values up to this number the object's parts, and are no shades of grey.


def open_mask(data: bytes, name: object) -> Image.Image:
    return object_in(open_picture(data, name, depth=Depth(None, None)), name)


def object_in(mask: Image.Image, name: object) -> Image.Image:
    """True on the object: what is nearer white than black or, with no white, what is not black."""
    if mask.mode == "F":
        values = np.asarray(mask)
        return Image.fromarray(
            values > (0 if values.max() <= _MOST_LABELS / 65535 else values.max() / 2)
        )
    flat = flatten(mask, behind=0)
    channels = list(map(np.asarray, flat.split()))
    brightest, darkest = np.maximum.reduce(channels), np.minimum.reduce(channels)
    if not (top := brightest.max()) and mask.has_transparency_data:
        return Image.fromarray(np.asarray(mask.convert("RGBA").getchannel("A")) > 127)
    shades = np.flatnonzero(flat.histogram()) % 256
    if 0 < shades[shades < 255].max(initial=0) <= _MOST_LABELS and np.array_equal(
        brightest, darkest
    ):
        # Numbered parts, perhaps with an outline of 255 for "unsure".
        inside, doubt = (
            (brightest > 0) & (brightest < 255),
            brightest.min() > 0 and np.ptp(brightest),
        )
    elif darkest.max() >= _WHITE or brightest.min() > top // 2:
        # Beside white, a colour may well mark the background, as red does in the Leeds set.
        inside = np.asarray(flat.convert("L")) > 127
        rim = np.r_[inside[0], inside[-1], inside[:, 0], inside[:, -1]]
        doubt = rim.all() and (brightest[~inside] > 127).any()
    else:
        inside, doubt = brightest > (0 if len(shades) <= _MOST_LABELS else top // 2), False
    if doubt:
        raise InputError(f"{name} leaves open which part is the object. Make that white, on black.")
    return Image.fromarray(inside)
