"""From the files of the user's pictures to the arrays that the models and the measures read."""

import math
from collections.abc import Callable, Iterator, Mapping

import numpy as np
from PIL import Image

from perceptlab.io import arrays
from perceptlab.io.images.decode import Depth, open_picture, was_converted
from perceptlab.io.images.fingerprint import fingerprint
from perceptlab.io.images.masks import open_mask
from perceptlab.io.images.planes import GREY, Plane, has_transparent_parts, to_8_bits
from perceptlab.lab.preference.pictures.settings import Seeing, Sight
from perceptlab.lab.preference.pictures.viewer import as_seen, in_colour, pixels_to_decode

# Each picture's file and its mask's, which may be empty, by the picture's checksum.
Batch = Mapping[str, tuple[str, str]]
ReadFile = Callable[[str], bytes]

_MOST_ELONGATED = 4  # A longer strip is kept with no more pixels than one of this shape.


def _open_with_mask(
    file: str, mask_file: str, read_file: ReadFile, sight: Sight
) -> tuple[Image.Image, Image.Image | None]:
    picture = open_picture(
        read_file(file),
        file,
        pixels_to_decode(sight, has_mask=bool(mask_file)),
        depth=Depth(sight.bit_depth, "cost.bit_depth"),
        profiles=sight.colour_profiles,
    )
    mask = open_mask(read_file(mask_file), mask_file) if mask_file else None
    return picture, mask


def _describe_size(picture: Image.Image, seen: Plane) -> dict[str, float]:
    """The `side` of a square with the picture's area, and the factor by which that grew."""
    area = picture.width * picture.height
    return {"square_side": math.sqrt(area), "enlargement": math.sqrt(seen.size / area)}


def decode_for_network(batch: Batch, read_file: ReadFile, sight: Sight) -> Iterator[arrays.Group]:
    """Yield each picture's checksum, and its `pixels` in 8-bit colour, grey outside any mask.

    Its shorter side gets the sight's `image_size`, since the network squeezes it to a square.
    """
    for checksum, (file, mask_file) in batch.items():
        picture, mask = _open_with_mask(file, mask_file, read_file, sight)
        elongation = min(max(picture.size) / min(picture.size), _MOST_ELONGATED)
        size = round(sight.image_size * math.sqrt(elongation))
        colour = in_colour(picture, mask, file, sight, size)
        yield checksum, {"pixels": to_8_bits(np.nan_to_num(colour, nan=GREY / 255))}


def decode_batch(batch: Batch, read_file: ReadFile, seeing: Seeing) -> Iterator[arrays.Group]:
    """Yield each picture's description and planes, one picture at a time."""
    for checksum, (file, mask_file) in batch.items():
        picture, mask = _open_with_mask(file, mask_file, read_file, seeing)
        picture_planes = as_seen(picture, mask, file, seeing)
        description = {
            "name": checksum,
            "file": file,
            "identity": fingerprint(picture_planes["seen"]),
            "shown": True,
            "size": _describe_size(picture, picture_planes["seen"]),
            "converted": was_converted(picture),
            "transparency_masked": seeing.background is None and has_transparent_parts(picture),
        }
        yield description, picture_planes
