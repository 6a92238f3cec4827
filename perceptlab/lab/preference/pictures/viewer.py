"""What the models and the measures see of a picture, as an eye of some acuity would have it."""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.fft import dctn, idctn

from perceptlab.io.images import framing
from perceptlab.io.images.light import light_in_channel, to_srgb
from perceptlab.io.images.planes import ColourPlanes, Plane, on_background
from perceptlab.io.images.settings import Channel
from perceptlab.lab.preference.pictures.settings import Seeing, Sight, Viewer

_FALL_OFF = 3.56
_COLOURS: tuple[Channel, ...] = ("red", "green", "blue")
_SHARES_OF_GREY = np.array([0.299, 0.587, 0.114], np.float32)  # as in Pillow's own grey


def pixels_to_decode(sight: Sight, has_mask: bool) -> int | None:
    """How many a side are enough, or None if a picture has to be decoded at its full size.

    A mask may leave only a small part. And a JPEG's decoder does not shrink in linear light.
    """
    if has_mask or sight.viewer.acuity:
        return None
    return framing.pixels_needed(sight.image_size)


def as_seen(
    picture: Image.Image, mask: Image.Image | None, name: object, settings: Seeing
) -> dict[str, Plane]:
    """The channel that is `seen`, and the whole picture in `colour`.

    If the viewer's eye blurs it, there is also that channel as it is when `sharp`.
    """
    picture = _as_shown(picture, settings)
    size = settings.image_size
    sharp, colour = _sharp_and_seen(picture, mask, name, size, settings.viewer)
    if settings.viewer.acuity:
        return {
            "seen": _one_channel(colour, settings.channel),
            "sharp": _one_channel(sharp, settings.channel),
            "colour": colour,
        }
    seen = framing.resize_to_area(picture, mask, name, settings.channel, size)
    return {"seen": seen, "colour": colour}


def in_colour(
    picture: Image.Image, mask: Image.Image | None, name: object, sight: Sight, size: int
) -> ColourPlanes:
    """The picture as the viewer has it, with the area of `size` x `size`."""
    _, seen = _sharp_and_seen(_as_shown(picture, sight), mask, name, size, sight.viewer)
    return seen


def _as_shown(picture: Image.Image, sight: Sight) -> Image.Image:
    return picture if sight.background is None else on_background(picture, sight.background)


def _sharp_and_seen(
    picture: Image.Image, mask: Image.Image | None, name: object, size: int, viewer: Viewer
) -> tuple[ColourPlanes, ColourPlanes]:
    if not viewer.acuity:
        planes = [framing.resize_to_area(picture, mask, name, which, size) for which in _COLOURS]
        sharp = np.dstack(planes)
        return sharp, sharp
    lights = [
        framing.resize_to_area(picture, mask, name, which, size, light_in_channel)
        for which in _COLOURS
    ]
    blurred = [blur(light, viewer) for light in lights]
    return to_srgb(np.dstack(lights)), to_srgb(np.dstack(blurred))


def _one_channel(colour: ColourPlanes, which: Channel) -> Plane:
    if which == "grey":
        return np.asarray((colour * _SHARES_OF_GREY).sum(axis=2).clip(0, 1))
    return colour[..., _COLOURS.index(which)].copy()


def blur(plane: Plane, viewer: Viewer) -> Plane:
    """Scale each wave of light by exp(-3.56 (frequency / acuity)²), after Caves & Johnsen (2018).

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
