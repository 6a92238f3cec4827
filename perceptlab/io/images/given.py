"""Pictures as the API is given them: paths, Pillow images or arrays."""

from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from perceptlab.base.errors import InputError
from perceptlab.io.images import decode, samples
from perceptlab.io.images.files import read_file
from perceptlab.io.images.masks import object_in


def numbers(values: Any, wanted: str) -> NDArray[Any]:
    try:
        array = np.asarray(values)
        array = array.astype(float) if array.dtype.kind in "Ob" else array
    except (TypeError, ValueError):
        raise InputError(
            f"Expected {wanted}. Got parts of unlike shapes, or not of numbers."
        ) from None
    if array.dtype.kind not in "iuf" or not array.size or not np.isfinite(array).all():
        raise InputError(f"Expected {wanted}, with no NaN. Got {array.dtype} {array.shape}.")
    return array


def picture(image: Any, enough: int | None, depth: decode.Depth) -> tuple[Image.Image, str]:
    """The picture, and its name for messages."""
    if isinstance(image, str | PathLike):
        data = read_file(Path(image).expanduser())
        return decode.open_picture(data, image, enough, depth=depth), str(image)
    with decode.explained(name := "The image"):
        if isinstance(image, Image.Image):
            return decode.from_pillow(image, name, depth), name
        wanted = "a path, a Pillow image, or an array of uint8, uint16 or floats"
        array = numbers(image, wanted)
        shaped = array.ndim == 2 or (array.ndim == 3 and array.shape[2] <= 4)
        if not (shaped and (array.dtype.kind == "f" or array.dtype in (np.uint8, np.uint16))):
            raise InputError(f"Expected {wanted}. Got {array.dtype} {array.shape}.")
        samples.refuse_huge(*array.shape[:2])
        return decode.from_samples(samples.of_array(array), name, depth), name


def mask(image: Any) -> Image.Image:
    return object_in(*picture(image, None, decode.Depth(None, None)))
