"""One channel of a decoded picture, as values from 0 to 1."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageCms

from perceptlab.io.images.settings import Channel, Rgb

Plane = NDArray[np.float32]  # row x column, from 0 to 1
ColourPlanes = NDArray[np.float32]  # row x column x RGB, from 0 to 1
GREY = 128  # What shows through transparent pixels, and what a mask leaves around its object.


def to_8_bits(values: NDArray[np.float32]) -> NDArray[np.uint8]:
    """Turn values from 0 to 1 into whole numbers from 0 to 255."""
    return (values * 255).round().astype(np.uint8)


def has_transparent_parts(picture: Image.Image) -> bool:
    """Many pictures have an alpha channel, and yet are opaque all over."""
    if not picture.has_transparency_data:
        return False
    alpha = np.asarray(picture.convert("RGBA").getchannel("A"))
    return bool(alpha.min() < 255)


def on_background(picture: Image.Image, colour: Rgb) -> Image.Image:
    """Return the picture with a colour behind any transparency."""
    if not picture.has_transparency_data:
        return picture
    rgba = picture.convert("RGBA")
    flat = Image.new("RGB", picture.size, colour)
    flat.paste(rgba, mask=rgba)
    return flat


def flatten(picture: Image.Image, behind: int = GREY) -> Image.Image:
    """Return the picture in mode L or RGB, with the grey `behind` any transparency."""
    if picture.mode == "F":
        return Image.fromarray(to_8_bits(channel(picture, "grey")))
    if picture.has_transparency_data:
        return on_background(picture, (behind, behind, behind))
    if picture.mode == "LAB":  # Pillow converts this one only through colour profiles.
        lab = ImageCms.createProfile("LAB")
        srgb = ImageCms.createProfile("sRGB")
        return ImageCms.buildTransform(lab, srgb, "LAB", "RGB").apply(picture)
    if picture.mode in ("L", "RGB"):
        return picture
    return picture.convert("RGB")


def channel(picture: Image.Image, which: Channel, behind: int = GREY) -> Plane:
    """Return one channel of a picture. A grey picture is the same in all of them."""
    if picture.mode == "F":
        return np.array(picture, np.float32)
    flat = flatten(picture, behind)
    if flat.mode == "RGB":
        flat = flat.convert("L") if which == "grey" else flat.getchannel(which[0].upper())
    plane = np.asarray(flat).astype(np.float32)
    plane /= 255
    return plane
