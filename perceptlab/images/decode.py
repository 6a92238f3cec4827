"""From the bytes of a picture file to one channel of values between 0 and 1."""

import io
import re
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFile, ImageOps

from perceptlab import limits
from perceptlab.errors import InputError

Plane = NDArray[np.float32]
GREY = 128  # What shows through transparent pixels, and what a mask leaves around its object.

_FORMATS = ["PNG", "JPEG", "TIFF", "BMP", "PPM", "WEBP"]
_DEEP = ("I", "I;16", "I;16B", "I;16L", "F")
Image.MAX_IMAGE_PIXELS = limits.PIXELS  # Pillow warns above this, and refuses only at twice this.


def open_picture(data: bytes, name: object, enough: int | None = None) -> Image.Image:
    """The picture, upright. A JPEG may be decoded smaller, down to `enough` pixels a side."""
    try:
        picture: Any = Image.open(io.BytesIO(data), formats=_FORMATS)
        if picture.width * picture.height > limits.PIXELS:
            raise Image.DecompressionBombError
        if picture.format != "MPO" and getattr(picture, "is_animated", False):
            raise InputError(f"{name} holds several frames. Save each as a file of its own.")
        if enough:
            picture.draft(None, (enough, enough))
        if picture.format == "PPM" and picture.mode != "1" and picture.tile[0].codec_name != "raw":
            picture = _rescaled_netpbm(picture, data)
        picture.load()
        ImageOps.exif_transpose(picture, in_place=True)
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(
            f"{name} is over the limit of {limits.PIXELS:,} pixels. Shrink it."
        ) from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise InputError(
            f"{name} is damaged, or is not a PNG, JPEG, TIFF, BMP, PGM, PPM or WebP picture. "
            "Save it again, or remove it."
        ) from None
    return checked(picture, name)


def checked(picture: Image.Image, name: object) -> Image.Image:
    """Refuse a picture whose values have no known black and white."""
    if picture.mode in _DEEP:
        values, top = np.asarray(picture), 1 if picture.mode == "F" else 65535
        if not (values.min() >= 0 and values.max() <= top):
            raise InputError(f"{name} has values outside 0 to {top}. Save it with 8 or 16 bits.")
    return picture


def _rescaled_netpbm(picture: ImageFile.ImageFile, data: bytes) -> Image.Image:
    """Pillow reads a PGM or PPM in text, or with an unusual maximum, one slow pixel at a time."""
    tile: Any = picture.tile[0]
    top, kind = tile.args[-1], np.uint16 if picture.mode == "I" else np.uint8
    shape = (picture.height, picture.width, *([3] if picture.mode == "RGB" else []))
    if tile.codec_name == "ppm_plain":
        stored = np.fromstring(re.sub(rb"#.*", b"", data[tile.offset :]), np.uint32, sep=" ")
    else:
        stored = np.frombuffer(data, ">u2" if top > 255 else "u1", np.prod(shape), tile.offset)
    scaled = (np.minimum(stored, top) / top * np.iinfo(kind).max).round()
    return Image.fromarray(scaled.astype(kind).reshape(shape))


def flatten(picture: Image.Image, behind: int = GREY) -> Image.Image:
    """The picture as L or RGB, with a grey behind any transparency."""
    if picture.mode in _DEEP:
        return Image.fromarray((channel(picture, "grey") * 255).round().astype(np.uint8))
    if picture.has_transparency_data:
        colour = picture.convert("RGBA")
        flat = Image.new("RGB", picture.size, (behind,) * 3)
        flat.paste(colour, mask=colour)
        return flat
    return picture if picture.mode in ("L", "RGB") else picture.convert("RGB")


def channel(picture: Image.Image, which: Literal["grey", "green"], behind: int = GREY) -> Plane:
    if picture.mode in _DEEP:
        values, top = np.array(picture, np.float32), 1 if picture.mode == "F" else 65535
    else:
        flat = flatten(picture, behind)
        if flat.mode == "RGB":
            flat = flat.getchannel("G") if which == "green" else flat.convert("L")
        values, top = np.asarray(flat).astype(np.float32), 255
    values /= top
    return values


def resize(plane: Plane, width: int, height: int) -> Plane:
    """Anti-aliased. Lanczos overshoots at sharp edges, hence the clip."""
    small = Image.fromarray(plane).resize((width, height), Image.Resampling.LANCZOS, None, 4.0)
    return np.asarray(small).clip(0, 1)
