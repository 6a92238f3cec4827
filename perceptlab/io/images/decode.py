"""From the bytes of a picture file to one channel of values between 0 and 1.

A picture is *deep* if its samples have more than 8 bits. Wherever a function takes a `name`, that
is what its messages call the picture.
"""

import io
import math
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
from PIL import Image, PngImagePlugin, UnidentifiedImageError

from perceptlab.base import limits
from perceptlab.base.errors import InputError
from perceptlab.io.images.formats import readable_formats
from perceptlab.io.images.planes import to_8_bits
from perceptlab.io.images.profiles import Conversion, ProfileError, conversion_to_srgb
from perceptlab.io.images.samples import (
    Samples,
    SeveralFramesError,
    orientation_of,
    refuse_huge,
    samples_or_frame,
    with_channel_axis,
)
from perceptlab.io.images.settings import ColourProfiles

Image.MAX_IMAGE_PIXELS = limits.PIXELS  # Pillow warns above this, and refuses only at twice this.
PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY  # Editors leave long histories.


_DEEP_MODES = ("I", "I;16", "I;16B", "I;16L", "I;16N", "F")
# The further frames of these are previews, views or layers.
_LAYERED_FORMATS = ("MPO", "PSD", "TIFF", "HEIF")
# Lab needs no profile, and a picture of 1 bit has nothing between black and white.
_MODES_WITHOUT_PROFILE = ("1", "LAB")
_CONVERTED = "converted_to_srgb"  # The key of `info` that marks a converted picture.
_MOST_PIXELS_KEPT = 32_000_000  # Anything larger is shrunk as it is read.
_PIXELS_PER_STRIP = 1_000_000
_SURELY_16_BITS = 2**14  # A camera of 14 bits or fewer stays below this value.
_TRANSPOSE_BY_ORIENTATION = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class Depth(NamedTuple):
    """How many of a deep file's bits the user says are used, and the setting in which to say so."""

    bits: int | None
    setting: str | None  # None where the depth does not matter


ANY_DEPTH = Depth(bits=None, setting=None)


def open_picture(
    data: bytes,
    name: object,
    pixels_needed: int | None = None,
    *,
    depth: Depth,
    profiles: ColourProfiles = "convert",
) -> Image.Image:
    """Decode a picture, upright. A JPEG may be decoded smaller, down to `pixels_needed` a side."""
    with explain_errors(name):
        content = samples_or_frame(data)
        if isinstance(content, Samples):
            return from_samples(content, name, depth, profiles)
        picture = _open_frame(data, frame=content)
        if pixels_needed and picture.format in ("JPEG", "MPO"):
            picture.draft(None, (pixels_needed, pixels_needed))
        return from_pillow(picture, name, depth, profiles)


def was_converted(picture: Image.Image) -> bool:
    """Whether decoding brought this picture to sRGB from another profile or gamma."""
    return _CONVERTED in picture.info


def _open_frame(data: bytes, frame: int) -> Image.Image:
    picture = Image.open(io.BytesIO(data), formats=readable_formats())
    if picture.format not in _LAYERED_FORMATS and getattr(picture, "is_animated", False):
        raise SeveralFramesError
    if frame > 0:
        picture.seek(frame)
    refuse_huge(*picture.size)
    return picture


@contextmanager
def explain_errors(name: object) -> Iterator[None]:
    """Turn what goes wrong in decoding into a message for the user."""
    try:
        with warnings.catch_warnings(action="ignore"):  # They concern metadata that we do not use.
            yield
    except (InputError, MemoryError):
        raise
    except SeveralFramesError:
        raise InputError(
            f"{name} holds several frames or channels. Save each as a file of its own."
        ) from None
    except ProfileError as error:
        raise InputError(
            f"{name} has {error}. Save it again as sRGB, or set colour_profiles to `ignore`."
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


def from_pillow(
    picture: Image.Image, name: object, depth: Depth, profiles: ColourProfiles
) -> Image.Image:
    """Load a Pillow image and turn it upright. A deep one is scaled, and a huge one shrunk."""
    refuse_huge(*picture.size)
    picture.load()
    orientation = orientation_of(picture)  # Loading a TIFF turns it, and clears this.
    if picture.mode in _DEEP_MODES:
        values = with_channel_axis(np.asarray(picture))
        samples = Samples(values, orientation=orientation, tags=picture.info)
        return from_samples(samples, name, depth, profiles)

    conversion = None
    if profiles == "convert" and picture.mode not in _MODES_WITHOUT_PROFILE:
        conversion = conversion_to_srgb(picture.info, Image.getmodebands(_colour_mode(picture)))
    if conversion:
        picture = _convert_colours(picture, conversion)
    elif picture.width * picture.height > _MOST_PIXELS_KEPT:
        picture = _shrink_huge(picture)
    return _turn_upright(picture, orientation)


def _colour_mode(picture: Image.Image) -> str:
    """The mode that holds a picture's colours, without any palette or alpha."""
    if picture.mode == "CMYK":
        return "CMYK"
    return "L" if picture.mode in ("L", "LA") else "RGB"


def _convert_colours(picture: Image.Image, conversion: Conversion) -> Image.Image:
    mode = _colour_mode(picture)
    n_colours = Image.getmodebands(mode)
    if picture.has_transparency_data:
        mode += "A"

    def read_strip(top: int, bottom: int) -> Image.Image:
        strip = picture.crop((0, top, picture.width, bottom)).convert(mode)
        values = with_channel_axis(np.asarray(strip))
        colours = conversion(values[..., :n_colours])
        alpha = values[..., n_colours:]
        converted = np.dstack([colours, alpha])
        return Image.fromarray(converted[..., 0] if mode == "L" else converted)

    converted = _join_strips(picture.width, picture.height, read_strip)
    converted.info[_CONVERTED] = True
    return converted


def _shrink_huge(picture: Image.Image) -> Image.Image:
    mode = "RGBA" if picture.has_transparency_data else "RGB"

    def read_strip(top: int, bottom: int) -> Image.Image:
        return picture.crop((0, top, picture.width, bottom)).convert(mode)

    return _join_strips(picture.width, picture.height, read_strip)


def from_samples(
    samples: Samples, name: object, depth: Depth, profiles: ColourProfiles
) -> Image.Image:
    """Make an upright Pillow image of a file's samples.

    Deep grey keeps its precision, as floats from 0 to 1. Colour and transparency get 8 bits,
    but only after any conversion, which may spread the darkest values far apart.
    """
    white = _white_value(samples, name, depth)
    height, width, n_channels = samples.values.shape
    has_alpha = n_channels in (2, 4)
    n_colours = n_channels - 1 if has_alpha else n_channels
    opaque = max(samples.values[..., -1].max(), white) if has_alpha else 1
    is_deep_grey = n_channels == 1 and samples.values.itemsize > 1
    conversion = None
    if profiles == "convert" and samples.tags:
        conversion = conversion_to_srgb(samples.tags, n_colours)

    def read_strip(top: int, bottom: int) -> Image.Image:
        strip = samples.values[top:bottom].astype(np.float32)
        # These are views, so the steps below change the strip in place.
        colours = strip[..., :n_colours]
        alpha = strip[..., n_colours:]
        if samples.inverted:
            np.subtract(white, colours, out=colours)
        colours /= white
        alpha /= opaque
        if samples.premultiplied:
            np.minimum(colours / np.maximum(alpha, 1e-9), 1, out=colours)
        if conversion:
            colours[:] = conversion(colours)
        if n_channels == 1:
            strip = strip[..., 0]
        return Image.fromarray(strip if is_deep_grey else to_8_bits(strip))

    picture = _join_strips(width, height, read_strip)
    if conversion:
        picture.info[_CONVERTED] = True
    return _turn_upright(picture, samples.orientation)


def _white_value(samples: Samples, name: object, depth: Depth) -> float:
    """Return the sample value that stands for white, and check that no colour lies beyond it."""
    n_colours = 3 if samples.values.shape[2] >= 3 else 1
    colours = samples.values[..., :n_colours]
    darkest = colours.min()
    brightest = colours.max()
    bits_are_missing = bool(depth.setting) and not depth.bits

    if samples.white:
        white = samples.white
    elif colours.itemsize == 1:
        white = 255
    elif colours.dtype.kind == "f" and (brightest <= 1 or bits_are_missing):
        white = 1
    else:
        if bits_are_missing and 0 < brightest < _SURELY_16_BITS:
            raise InputError(
                f"{name} has room for 16 bits, but its brightest value is {brightest}. It may be "
                f"dark, or from a camera with fewer bits. Set {depth.setting} to 16 if it is dark, "
                f"or to the camera's bits, such as {_likely_bits(int(brightest))}."
            )
        white = 2 ** (depth.bits or 16) - 1

    if not (darkest >= 0 and brightest <= white):  # NaN fails this too.
        raise InputError(
            f"{name} has values outside 0 to {white}. Save it with 8 or 16 bits, or state its "
            f"bits in {depth.setting or 'the file'}."
        )
    return float(white)


def _likely_bits(brightest: int) -> int:
    """Return the smallest of 8, 10, 12, ... bits that can hold `brightest`."""
    return max(2 * math.ceil(brightest.bit_length() / 2), 8)


def _join_strips(
    width: int, height: int, read_strip: Callable[[int, int], Image.Image]
) -> Image.Image:
    """Put a picture together a few rows at a time, so that a huge one is never copied whole.

    `read_strip(top, bottom)` gives those rows. A huge picture is shrunk by a whole factor.
    """
    factor = math.ceil(math.sqrt(width * height / _MOST_PIXELS_KEPT))
    rows_per_strip = factor * max(_PIXELS_PER_STRIP // (width * factor), 1)
    mode = read_strip(0, 1).mode
    picture = Image.new(mode, (math.ceil(width / factor), math.ceil(height / factor)))
    for top in range(0, height, rows_per_strip):
        strip = read_strip(top, min(top + rows_per_strip, height))
        if factor > 1:
            strip = strip.reduce(factor)
        picture.paste(strip, (0, top // factor))
    return picture


def _turn_upright(picture: Image.Image, orientation: object) -> Image.Image:
    if isinstance(orientation, int) and orientation in _TRANSPOSE_BY_ORIENTATION:
        return picture.transpose(_TRANSPOSE_BY_ORIENTATION[orientation])
    return picture
