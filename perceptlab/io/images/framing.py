"""Fit a picture to the size that a model sees."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from perceptlab.base.errors import InputError
from perceptlab.io.images.decode import GREY, Plane, channel, flatten, resize
from perceptlab.io.images.settings import Channel

# Decoding a JPEG at this many times the final size loses nothing that survives the resize.
OVERSAMPLE = 6
_SMALLEST = 8
Box = Sequence[float] | None
Inside = NDArray[np.bool_] | None  # where a mask's object is


def enough(size: int, crop: Box = None) -> int:
    """The pixels a side that a picture needs, to be cropped and shrunk to `size` with no loss."""
    left, top, right, bottom = crop or (0, 0, 1, 1)
    return round(size * OVERSAMPLE / min(right - left, bottom - top))


def _refuse_tiny(picture: Image.Image, name: object) -> None:
    if min(picture.size) < _SMALLEST:
        raise InputError(
            f"{name} is only {picture.width} x {picture.height} pixels. Use a picture with at "
            f"least {_SMALLEST} a side, or remove it."
        )


def cropped(
    picture: Image.Image, mask: Image.Image | None, name: object, crop: Box = None
) -> tuple[Image.Image, Inside]:
    """The picture or its `crop`, and where the mask's object is in that."""
    if mask is not None and mask.size != picture.size:
        raise InputError(f"{name} is {picture.size} but its mask is {mask.size}. Match them.")
    if crop:
        left, top, right, bottom = (
            round(a * b) for a, b in zip(crop, picture.size * 2, strict=True)
        )
        picture, name = picture.crop((left, top, right, bottom)), f"The crop of {name}"
        mask = mask and mask.crop((left, top, right, bottom))
    _refuse_tiny(picture, name)
    if mask is None:
        return picture, None
    if not (inside := np.asarray(mask)).any():
        raise InputError(f"The mask of {name} marks nothing. Make the object white in it.")
    return picture, inside


def grey_and_object(
    picture: Image.Image, mask: Image.Image | None, name: object, crop: Box = None
) -> tuple[Plane, Inside]:
    picture, inside = cropped(picture, mask, name, crop)
    return channel(picture, "grey"), inside


def padded(
    plane: Plane, inside: Inside, size: int, resize: Callable[[Plane, int, int], Plane] = resize
) -> Plane:
    """For the expertise model: the whole plane, or just the object in it, padded to a square."""
    if inside is not None:
        rows, columns = np.flatnonzero(inside.any(axis=1)), np.flatnonzero(inside.any(axis=0))
        plane = np.where(inside, plane, np.float32(GREY / 255))[
            rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1
        ]
    height, width = (max(round(side * size / max(plane.shape)), 1) for side in plane.shape)
    small = resize(plane, width, height)
    # With no mask, the padding continues the background, so that it adds no edge of its own.
    rim = np.median(small[[0, -1]] if height < width else small[:, [0, -1]])
    square = np.full((size, size), rim if inside is None else GREY / 255, np.float32)
    top, left = (size - height) // 2, (size - width) // 2
    square[top : top + height, left : left + width] = small
    return square


def padded_colour(
    picture: Image.Image, inside: Inside, size: int, method: str
) -> NDArray[np.uint8]:
    """The same framing in 8-bit colour, resized as a pretrained model's own code would do it."""
    resampling = Image.Resampling.__members__.get(method.upper(), Image.Resampling.BICUBIC)

    def in_8_bits(plane: Plane, width: int, height: int) -> Plane:
        whole = Image.fromarray((plane * 255).round().astype(np.uint8))
        return channel(whole.resize((width, height), resampling), "grey")

    bands = flatten(picture).convert("RGB").split()
    planes = [padded(channel(band, "grey"), inside, size, in_8_bits) for band in bands]
    return (np.dstack(planes) * 255).round().astype(np.uint8)


def within(plane: Plane, inside: Inside, change: Callable[[Plane], Plane]) -> Plane:
    """A linear `change` of the object alone, with NaN around it. No pixel outside has a say."""
    if inside is None:
        return change(plane)
    weight = change(inside.astype(np.float32))
    with np.errstate(invalid="ignore", divide="ignore"):
        return change(np.where(inside, plane, np.float32(0))) / weight


def whole(
    picture: Image.Image, mask: Image.Image | None, name: object, which: Channel, size: int
) -> Plane:
    """For the cost models: one channel in its own shape, with the area of a `size` x `size` square.

    What is transparent or outside the mask is NaN.
    """
    picture, inside = cropped(picture, mask, name)
    if picture.has_transparency_data:
        colour = picture.convert("RGBA")
        alpha, picture = np.asarray(colour.getchannel("A")), colour.convert("RGB")
        if not (opaque := alpha > alpha.max() // 2).all():
            inside = opaque if inside is None else inside & opaque
    scale = size / math.sqrt(picture.width * picture.height)
    width, height = (max(round(side * scale), 1) for side in picture.size)
    plane = channel(picture, which)
    if inside is None or inside.all():
        return resize(plane, width, height)
    shrunk = partial(resize, width=width, height=height, clip=False)
    if not (kept := shrunk(inside.astype(np.float32)) > 0.5).any():
        raise InputError(f"Too little of {name} is opaque or in its mask. Crop it, or remove it.")
    return np.where(kept, within(plane, inside, shrunk).clip(0, 1), np.float32("nan"))
