"""Fit a picture to the square that a model sees."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from perceptlab.errors import InputError
from perceptlab.images.decode import GREY, Plane, channel, open_picture, resize
from perceptlab.images.files import read_file

# Decoding a JPEG at this many times the final size loses nothing that survives the resize.
OVERSAMPLE = 6
_SMALLEST = 8


def _refuse_tiny(picture: Image.Image, name: object) -> None:
    if min(picture.size) < _SMALLEST:
        raise InputError(
            f"{name} is only {picture.width} x {picture.height} pixels. Use a picture with at "
            f"least {_SMALLEST} a side, or remove it."
        )


def padded_grey(
    picture: Image.Image,
    mask: Image.Image | None,
    size: int,
    name: object,
    crop: Sequence[float] | None = None,
) -> Plane:
    """For the expertise model: the picture, its `crop` or its mask's object, as a square."""
    if mask is not None and mask.size != picture.size:
        raise InputError(f"{name} is {picture.size} but its mask is {mask.size}. Match them.")
    if crop:
        left, top, right, bottom = (
            round(a * b) for a, b in zip(crop, picture.size * 2, strict=True)
        )
        picture, name = picture.crop((left, top, right, bottom)), f"The crop of {name}"
        mask = mask and mask.crop((left, top, right, bottom))
    _refuse_tiny(picture, name)
    plane = channel(picture, "grey")
    if mask is not None:
        inside = channel(mask, "grey", behind=0) > 0.5
        if not inside.any():
            raise InputError(f"The mask of {name} marks nothing. Make the object white in it.")
        rows, columns = np.flatnonzero(inside.any(axis=1)), np.flatnonzero(inside.any(axis=0))
        plane[~inside] = GREY / 255
        plane = plane[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    height, width = (max(round(side * size / max(plane.shape)), 1) for side in plane.shape)
    small = resize(plane, width, height)
    # With no mask, the padding continues the background, so that it adds no edge of its own.
    rim = np.median(small[[0, -1]] if height < width else small[:, [0, -1]])
    square = np.full((size, size), rim if mask is None else GREY / 255, np.float32)
    top, left = (size - height) // 2, (size - width) // 2
    square[top : top + height, left : left + width] = small
    return square


def cropped_green(picture: Image.Image, size: int, name: object) -> Plane:
    """For the cost models: the green channel of the central square."""
    _refuse_tiny(picture, name)
    side = min(picture.size)
    left, top = (picture.width - side) // 2, (picture.height - side) // 2
    return resize(channel(picture.crop((left, top, left + side, top + side)), "green"), size, size)


def read_green(path: Path, size: int) -> Plane:
    return cropped_green(open_picture(read_file(path), path, size * OVERSAMPLE), size, path)
