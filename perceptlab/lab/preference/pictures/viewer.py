"""What the models see of a picture: one channel, as an eye of some acuity would have it."""

import math

import numpy as np
from PIL import Image
from scipy.fft import dctn, idctn

from perceptlab.io.images import framing
from perceptlab.io.images.decode import Plane
from perceptlab.lab.preference.pictures.settings import Seeing, Viewer


def blurred(plane: Plane, viewer: Viewer) -> Plane:
    """Each wave is scaled by exp(-3.56 (frequency / acuity)²), after Caves & Johnsen (2018)."""
    if not (viewer.acuity and viewer.distance_mm and viewer.width_mm):
        return plane
    degrees = math.degrees(2 * math.atan(viewer.width_mm / 2 / viewer.distance_mm))
    # Cosines mirror the picture at its sides, where a Fourier transform would wrap it around.
    down, across = (np.arange(n) / (2 * n) * plane.shape[1] / degrees for n in plane.shape)
    kept = np.exp(-3.56 * (down[:, None] ** 2 + across**2) / viewer.acuity**2)
    inside = np.isfinite(plane)
    seen = framing.within(
        plane, inside, lambda own: idctn(dctn(own.astype(float)) * kept).astype(np.float32)
    )
    return np.where(inside, seen.clip(0, 1), plane)


def planes(
    picture: Image.Image, mask: Image.Image | None, name: object, settings: Seeing
) -> dict[str, Plane]:
    sharp = framing.whole(picture, mask, name, settings.channel, settings.image_size)
    seen = blurred(sharp, settings.viewer)
    return {"seen": seen} if seen is sharp else {"seen": seen, "sharp": sharp}
