"""Fit a picture to the size that a model sees."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from perceptlab.base.errors import InputError
from perceptlab.io.images.planes import GREY, Plane, channel, flatten, to_8_bits
from perceptlab.io.images.settings import Channel

Crop = Sequence[float] | None  # left, top, right and bottom, as shares of the picture
Inside = NDArray[np.bool_] | None  # row x column, True on a mask's object; None with no mask

# Decoding a JPEG at this many times the final size loses nothing that survives the resize.
_OVERSAMPLE = 6
_SMALLEST_SIDE = 8
_REDUCING_GAP = 4.0  # Pillow first shrinks by a whole factor, to no less than so many final sizes.


def pixels_needed(size: int, crop: Crop = None) -> int:
    """Return the pixels a side that a picture needs to be cropped and shrunk to `size` unharmed."""
    left, top, right, bottom = crop or (0, 0, 1, 1)
    return round(size * _OVERSAMPLE / min(right - left, bottom - top))


def _resize_unclipped(plane: Plane, width: int, height: int) -> Plane:
    resized = Image.fromarray(plane).resize(
        (width, height), Image.Resampling.LANCZOS, reducing_gap=_REDUCING_GAP
    )
    return np.asarray(resized)


def _resize(plane: Plane, width: int, height: int) -> Plane:
    """Resize with anti-aliasing. Lanczos overshoots at sharp edges, hence the clip."""
    return _resize_unclipped(plane, width, height).clip(0, 1)


def crop_with_mask(
    picture: Image.Image, mask: Image.Image | None, name: object, crop: Crop = None
) -> tuple[Image.Image, Inside]:
    """Return the picture or its `crop`, and where the mask's object is in that."""
    if mask is not None and mask.size != picture.size:
        raise InputError(f"{name} is {picture.size} but its mask is {mask.size}. Match them.")
    if crop:
        box = _in_pixels(crop, picture.width, picture.height)
        picture = picture.crop(box)
        if mask is not None:
            mask = mask.crop(box)
        name = f"The crop of {name}"

    if min(picture.size) < _SMALLEST_SIDE:
        raise InputError(
            f"{name} is only {picture.width} x {picture.height} pixels. Use a picture with at "
            f"least {_SMALLEST_SIDE} a side, or remove it."
        )
    if mask is None:
        return picture, None
    inside = np.asarray(mask)
    if not inside.any():
        raise InputError(f"The mask of {name} marks nothing. Make the object white in it.")
    return picture, inside


def _in_pixels(crop: Sequence[float], width: int, height: int) -> tuple[int, int, int, int]:
    left, top, right, bottom = crop
    return round(left * width), round(top * height), round(right * width), round(bottom * height)


def grey_and_object(
    picture: Image.Image, mask: Image.Image | None, name: object, crop: Crop = None
) -> tuple[Plane, Inside]:
    """Return what `cropped` does, with the picture as a grey plane."""
    picture, inside = crop_with_mask(picture, mask, name, crop)
    return channel(picture, "grey"), inside


def pad_to_square(
    plane: Plane, inside: Inside, size: int, resize: Callable[[Plane, int, int], Plane] = _resize
) -> Plane:
    """Frame for the expertise model: the plane, or just its object, padded to `size` x `size`."""
    if inside is not None:
        plane = _cut_out_object(plane, inside)
    longer_side = max(plane.shape)
    height = max(round(plane.shape[0] * size / longer_side), 1)
    width = max(round(plane.shape[1] * size / longer_side), 1)
    resized = resize(plane, width, height)

    if inside is None:
        # The padding continues the background, so that it adds no edge of its own.
        padded_edges = resized[[0, -1]] if height < width else resized[:, [0, -1]]
        background = float(np.median(padded_edges))
    else:
        background = GREY / 255
    square = np.full((size, size), background, np.float32)
    top = (size - height) // 2
    left = (size - width) // 2
    square[top : top + height, left : left + width] = resized
    return square


def _cut_out_object(plane: Plane, inside: NDArray[np.bool_]) -> Plane:
    """Return the smallest box that holds the object, with grey around the object."""
    rows = np.flatnonzero(inside.any(axis=1))
    columns = np.flatnonzero(inside.any(axis=0))
    on_grey = np.where(inside, plane, np.float32(GREY / 255))
    return on_grey[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def pad_colour_to_square(
    picture: Image.Image, inside: Inside, size: int, method: str
) -> NDArray[np.uint8]:
    """Frame as `padded` does, but as `size` x `size` x RGB in 8 bits.

    The picture is resized as a pretrained model's own code would do it: in 8 bits, and with the
    filter that `method` names.
    """
    resampling = Image.Resampling.__members__.get(method.upper(), Image.Resampling.BICUBIC)

    def resize_in_8_bits(plane: Plane, width: int, height: int) -> Plane:
        band = Image.fromarray(to_8_bits(plane))
        return channel(band.resize((width, height), resampling), "grey")

    bands = flatten(picture).convert("RGB").split()
    planes = [
        pad_to_square(channel(band, "grey"), inside, size, resize_in_8_bits) for band in bands
    ]
    return to_8_bits(np.dstack(planes))


def apply_to_object(plane: Plane, inside: Inside, change: Callable[[Plane], Plane]) -> Plane:
    """Apply a linear `change` to the object alone, leaving NaN around it.

    No pixel outside the object affects the result.
    """
    if inside is None:
        return change(plane)
    weight = change(inside.astype(np.float32))
    with np.errstate(invalid="ignore", divide="ignore"):
        return change(np.where(inside, plane, np.float32(0))) / weight


def resize_to_area(
    picture: Image.Image,
    mask: Image.Image | None,
    name: object,
    which: Channel,
    size: int,
    read_channel: Callable[[Image.Image, Channel], Plane] = channel,
) -> Plane:
    """Frame for the cost models: one channel in its own shape, with the area of `size` x `size`.

    What is transparent or outside the mask is NaN.
    """
    picture, inside = crop_with_mask(picture, mask, name)
    if picture.has_transparency_data:
        picture, inside = _mask_transparency(picture, inside)
    scale = size / math.sqrt(picture.width * picture.height)
    width = max(round(picture.width * scale), 1)
    height = max(round(picture.height * scale), 1)
    plane = read_channel(picture, which)
    if inside is None or inside.all():
        return _resize(plane, width, height)

    shrink = partial(_resize_unclipped, width=width, height=height)
    mostly_inside = shrink(inside.astype(np.float32)) > 0.5
    if not mostly_inside.any():
        raise InputError(
            f"Too little of {name} is opaque or in its mask. Crop it, remove it or, if it is ink "
            "on transparency, set cost.background."
        )
    shrunk = apply_to_object(plane, inside, shrink).clip(0, 1)
    return np.where(mostly_inside, shrunk, np.float32("nan"))


def _mask_transparency(picture: Image.Image, inside: Inside) -> tuple[Image.Image, Inside]:
    """Return the picture as RGB, and its object less the parts that are mostly transparent."""
    rgba = picture.convert("RGBA")
    alpha = np.asarray(rgba.getchannel("A"))
    opaque = alpha > alpha.max() // 2
    if not opaque.all():
        inside = opaque if inside is None else inside & opaque
    return rgba.convert("RGB"), inside
