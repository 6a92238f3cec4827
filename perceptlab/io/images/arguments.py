"""Pictures as the API is given them: paths, Pillow images or arrays."""

from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from perceptlab.base.errors import InputError
from perceptlab.io.images import decode
from perceptlab.io.images.files import read_file
from perceptlab.io.images.masks import find_object
from perceptlab.io.images.samples import Samples, refuse_huge, with_channel_axis
from perceptlab.io.images.settings import ColourProfiles

_MOST_CHANNELS = 4  # RGB and alpha


def as_numbers(values: object, wanted: str) -> NDArray[Any]:
    """Return `values` as an array of finite integers or floats.

    `wanted` tells the user what was expected, if they are anything else.
    """
    try:
        array = np.asarray(values)
        if array.dtype in (object, bool):
            array = array.astype(float)
    except (TypeError, ValueError):
        raise InputError(
            f"Expected {wanted}. Got parts of unlike shapes, or not of numbers."
        ) from None
    is_numeric = array.dtype.kind in "iuf"
    if not is_numeric or array.size == 0 or not np.isfinite(array).all():
        raise InputError(f"Expected {wanted}, with no NaN. Got {array.dtype} {array.shape}.")
    return array


def as_picture(
    image: object, pixels_needed: int | None, depth: decode.Depth, profiles: ColourProfiles
) -> tuple[Image.Image, str]:
    """Return the decoded picture, and its name for messages."""
    if isinstance(image, str | PathLike):
        data = read_file(Path(image).expanduser())
        picture = decode.open_picture(data, image, pixels_needed, depth=depth, profiles=profiles)
        return picture, str(image)
    name = "The image"
    with decode.explain_errors(name):
        if isinstance(image, Image.Image):
            return decode.from_pillow(image, name, depth, profiles), name
        return decode.from_samples(_as_samples(image), name, depth, profiles), name


def _as_samples(image: object) -> Samples:
    wanted = "a path, a Pillow image, or an array of uint8, uint16 or floats"
    array = as_numbers(image, wanted)
    shape_fits = array.ndim == 2 or (array.ndim == 3 and array.shape[2] <= _MOST_CHANNELS)
    type_fits = array.dtype.kind == "f" or array.dtype in (np.uint8, np.uint16)
    if not (shape_fits and type_fits):
        raise InputError(f"Expected {wanted}. Got {array.dtype} {array.shape}.")
    height, width = array.shape[:2]
    refuse_huge(width, height)
    return Samples(with_channel_axis(array))


def as_mask(image: object) -> Image.Image:
    """Return a mask as a 1-bit image that is True on its object."""
    decoded, name = as_picture(image, pixels_needed=None, depth=decode.ANY_DEPTH, profiles="ignore")
    return find_object(decoded, name)
