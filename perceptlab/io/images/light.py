"""Between sRGB values and linear light, in which an eye mixes what it cannot resolve."""

import numpy as np
from PIL import Image

from perceptlab.io.images.planes import Plane, channel
from perceptlab.io.images.settings import Channel


def light_in_channel(picture: Image.Image, which: Channel) -> Plane:
    """Return one channel of an sRGB picture as linear light, from 0 to 1."""
    values = channel(picture, which)
    return np.where(values <= 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)


def to_srgb(light: Plane) -> Plane:
    """Return the sRGB values, from 0 to 1, that give this light."""
    return np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)
