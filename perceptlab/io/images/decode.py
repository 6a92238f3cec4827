"""From the bytes of a picture file to one channel of values between 0 and 1."""

import io
import math
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageCms, PngImagePlugin, UnidentifiedImageError

from perceptlab.base import limits
from perceptlab.base.errors import InputError
from perceptlab.io.images import formats, samples
from perceptlab.io.images.samples import Samples
from perceptlab.io.images.settings import Channel

Plane = NDArray[np.float32]
GREY = 128  # What shows through transparent pixels, and what a mask leaves around its object.

Image.MAX_IMAGE_PIXELS = limits.PIXELS  # Pillow warns above this, and refuses only at twice this.
PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY  # Editors leave long histories.
_DEEP = ("I", "I;16", "I;16B", "I;16L", "I;16N", "F")
_LAYERED = ("MPO", "PSD", "TIFF", "HEIF")  # Their further frames are previews, views or layers.
_LARGEST_KEPT = 32_000_000  # pixels; anything larger is shrunk as it is read
_TURN = Image.Transpose
_UPRIGHT = {
    2: _TURN.FLIP_LEFT_RIGHT,
    3: _TURN.ROTATE_180,
    4: _TURN.FLIP_TOP_BOTTOM,
    5: _TURN.TRANSPOSE,
    6: _TURN.ROTATE_270,
    7: _TURN.TRANSVERSE,
    8: _TURN.ROTATE_90,
}


class Depth(NamedTuple):
    """How many of a deep file's bits the user says are used, and the setting in which to say so."""

    bits: int | None
    setting: str | None  # None where the depth does not matter


def _white(found: Samples, name: object, depth: Depth) -> float:
    colours = found.values[..., : 3 if found.values.shape[2] >= 3 else 1]
    low, high, floats = colours.min(), colours.max(), colours.dtype.kind == "f"
    if found.white or colours.itemsize == 1:
        white = found.white or 255
    elif floats and (high <= 1 or (depth.setting and not depth.bits)):
        white = 1
    else:
        white = 2 ** (depth.bits or 16) - 1
        if depth.setting and not depth.bits and 0 < high < 2**14:
            raise InputError(
                f"{name} has room for 16 bits, but its brightest value is {high}. It may be dark, "
                f"or from a camera with fewer bits. Set {depth.setting} to 16 if it is dark, or to "
                f"the camera's bits, such as {max(-(-int(high).bit_length() // 2) * 2, 8)}."
            )
    if not (low >= 0 and high <= white):
        raise InputError(
            f"{name} has values outside 0 to {white}. Save it with 8 or 16 bits, or state its "
            f"bits in {depth.setting or 'the file'}."
        )
    return float(white)


def _in_strips(width: int, height: int, strip: Callable[[int, int], Image.Image]) -> Image.Image:
    """Put a picture together a few rows at a time, so that a huge one is never copied whole."""
    factor = math.ceil(math.sqrt(width * height / _LARGEST_KEPT))
    step = factor * max(1_000_000 // (width * factor), 1)
    whole = Image.new(strip(0, 1).mode, (-(-width // factor), -(-height // factor)))
    for top in range(0, height, step):
        part = strip(top, min(top + step, height))
        whole.paste(part.reduce(factor) if factor > 1 else part, (0, top // factor))
    return whole


def from_samples(found: Samples, name: object, depth: Depth) -> Image.Image:
    """Deep grey keeps its precision, as floats. Colour and transparency get 8 bits."""
    white, (height, width, channels) = _white(found, name, depth), found.values.shape
    opaque = max(found.values[..., -1].max(), white) if channels in (2, 4) else 0

    def strip(top: int, bottom: int) -> Image.Image:
        own = found.values[top:bottom].astype(np.float32)
        colours, alpha = np.split(own, [channels - bool(opaque)], axis=2)
        if found.inverted:
            np.subtract(white, colours, out=colours)
        colours /= white
        alpha /= opaque or 1
        if found.premultiplied:
            np.minimum(colours / np.maximum(alpha, 1e-9), 1, out=colours)
        own = own[..., 0] if channels == 1 else own
        deep = channels == 1 and found.values.itemsize > 1
        return Image.fromarray(own if deep else (own * 255).round().astype(np.uint8))

    return _upright(_in_strips(width, height, strip), found.orientation)


def _upright(picture: Image.Image, orientation: Any) -> Image.Image:
    known = isinstance(orientation, int) and orientation in _UPRIGHT
    return picture.transpose(_UPRIGHT[orientation]) if known else picture


def from_pillow(picture: Image.Image, name: object, depth: Depth) -> Image.Image:
    samples.refuse_huge(*picture.size)
    picture.load()
    orientation = samples.orientation_of(picture)  # Loading a TIFF turns it, and clears this.
    if picture.mode in _DEEP:
        return from_samples(
            samples.of_array(np.asarray(picture))._replace(orientation=orientation), name, depth
        )
    if picture.width * picture.height > _LARGEST_KEPT:
        whole, mode = picture, "RGBA" if picture.has_transparency_data else "RGB"
        picture = _in_strips(
            *whole.size, lambda top, end: whole.crop((0, top, whole.width, end)).convert(mode)
        )
    return _upright(picture, orientation)


def open_picture(
    data: bytes, name: object, enough: int | None = None, *, depth: Depth
) -> Image.Image:
    """The picture, upright. A JPEG may be decoded smaller, down to `enough` pixels a side."""
    with explained(name):
        if isinstance(found := samples.special(data), Samples):
            return from_samples(found, name, depth)
        picture = Image.open(io.BytesIO(data), formats=formats.readable())
        if picture.format not in _LAYERED and getattr(picture, "is_animated", False):
            raise samples.SeveralFrames
        if found:
            picture.seek(found)
        samples.refuse_huge(*picture.size)
        if enough and picture.format in ("JPEG", "MPO"):
            picture.draft(None, (enough, enough))
        return from_pillow(picture, name, depth)


@contextmanager
def explained(name: object) -> Iterator[None]:
    """Turn what goes wrong in decoding into a message for the user."""
    try:
        with warnings.catch_warnings(action="ignore"):  # About metadata that we do not use.
            yield
    except (InputError, MemoryError):
        raise
    except samples.SeveralFrames:
        raise InputError(
            f"{name} holds several frames or channels. Save each as a file of its own."
        ) from None
    except Image.DecompressionBombError:
        raise InputError(
            f"{name} is over the limit of {limits.PIXELS:,} pixels. Shrink it."
        ) from None
    except Exception as error:  # Each decoder has errors of its own.
        cause = "no known format fits it" if isinstance(error, UnidentifiedImageError) else error
        raise InputError(
            f"{name} cannot be read as a picture: {cause}. Save it again as PNG, or remove it."
        ) from None


def flatten(picture: Image.Image, behind: int = GREY) -> Image.Image:
    """The picture as L or RGB, with a grey behind any transparency."""
    if picture.mode == "F":
        return Image.fromarray((channel(picture, "grey") * 255).round().astype(np.uint8))
    if picture.has_transparency_data:
        colour = picture.convert("RGBA")
        flat = Image.new("RGB", picture.size, (behind,) * 3)
        flat.paste(colour, mask=colour)
        return flat
    if picture.mode == "LAB":  # Pillow converts this one only through colour profiles.
        profiles = ImageCms.createProfile("LAB"), ImageCms.createProfile("sRGB")
        return ImageCms.buildTransform(*profiles, "LAB", "RGB").apply(picture)
    return picture if picture.mode in ("L", "RGB") else picture.convert("RGB")


def channel(picture: Image.Image, which: Channel, behind: int = GREY) -> Plane:
    if picture.mode == "F":
        values, top = np.array(picture, np.float32), 1
    else:
        flat = flatten(picture, behind)
        if flat.mode == "RGB":
            flat = flat.convert("L") if which == "grey" else flat.getchannel(which[0].upper())
        values, top = np.asarray(flat).astype(np.float32), 255
    values /= top
    return values


def resize(plane: Plane, width: int, height: int, clip: bool = True) -> Plane:
    """Anti-aliased. Lanczos overshoots at sharp edges, hence the clip."""
    small = Image.fromarray(plane).resize((width, height), Image.Resampling.LANCZOS, None, 4.0)
    return np.asarray(small).clip(0, 1) if clip else np.asarray(small)
