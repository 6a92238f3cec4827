"""What the models see of a picture: one channel, as an eye of some acuity would have it."""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.fft import dctn, idctn

from perceptlab.io.images import framing
from perceptlab.io.images.planes import Plane, on_background
from perceptlab.lab.preference.pictures.settings import Seeing, Viewer

_FALL_OFF = 3.56


def as_seen(
    picture: Image.Image, mask: Image.Image | None, name: object, settings: Seeing
) -> dict[str, Plane]:
    """The picture as it is `seen` and, if the viewer's eye blurs it, as it is when `sharp`."""
    if settings.background is not None:
        picture = on_background(picture, settings.background)
    sharp = framing.resize_to_area(picture, mask, name, settings.channel, settings.image_size)
    seen = blur(sharp, settings.viewer)
    return {"seen": seen} if seen is sharp else {"seen": seen, "sharp": sharp}


def blur(plane: Plane, viewer: Viewer) -> Plane:
    """Scale each wave by exp(-3.56 (frequency / acuity)²), after Caves & Johnsen (2018).

    With no viewer set, `plane` itself is returned.
    """
    if not (viewer.acuity and viewer.distance_mm and viewer.width_mm):
        return plane
    height, width = plane.shape
    width_in_degrees = math.degrees(2 * math.atan(viewer.width_mm / 2 / viewer.distance_mm))
    vertical = _cycles_per_pixel(height) * width / width_in_degrees
    horizontal = _cycles_per_pixel(width) * width / width_in_degrees
    gains = np.exp(-_FALL_OFF * (vertical[:, None] ** 2 + horizontal**2) / viewer.acuity**2)

    def scale_waves(values: Plane) -> Plane:
        # Cosines mirror the picture at its sides, where a Fourier transform would wrap it around.
        return np.asarray(idctn(dctn(values.astype(float)) * gains), np.float32)

    inside = np.isfinite(plane)
    blurred = framing.apply_to_object(plane, inside, scale_waves)
    return np.where(inside, blurred.clip(0, 1), plane)


def _cycles_per_pixel(length: int) -> NDArray[np.float64]:
    """The frequencies of a cosine transform over so many pixels."""
    return np.arange(length) / (2 * length)
