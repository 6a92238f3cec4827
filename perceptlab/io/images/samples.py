"""Pictures that Pillow would misread, as the samples that their files hold."""

import io
import re
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from perceptlab.base import limits
from perceptlab.io.images.formats import TIFF_STARTS


class SeveralFrames(Exception):
    pass


class Samples(NamedTuple):
    values: NDArray[Any]  # row x column x channel: grey or RGB, and then any alpha
    white: float | None = None  # if the file declares one short of what its samples could hold
    inverted: bool = False
    orientation: Any = 1
    premultiplied: bool = False


def of_array(values: NDArray[Any]) -> Samples:
    return Samples(values.reshape(*values.shape[:2], -1))


def refuse_huge(width: int, height: int) -> None:
    if width * height > limits.PIXELS:
        raise Image.DecompressionBombError


def _tiff(data: bytes) -> Samples | int:
    import tifffile

    pages = [page.aspage() for page in tifffile.TiffFile(io.BytesIO(data)).pages[:8]]
    page = max(pages, key=lambda own: (not own.is_reduced, own.imagewidth * own.imagelength))
    alike = [
        own for own in pages if own.shape == page.shape and not (own.is_reduced or own.is_mask)
    ]
    # Further samples of a grey picture that are not its alpha are a microscope's channels.
    channels = page.photometric < 2 and page.samplesperpixel > 1 + any(page.extrasamples)
    if len(alike) > 1 or page.imagedepth > 1 or channels:
        raise SeveralFrames
    refuse_huge(page.imagewidth, page.imagelength)
    bits, kind, several = np.max(page.bitspersample), tifffile.PHOTOMETRIC, page.samplesperpixel > 1
    if page.photometric not in (kind.MINISWHITE, kind.MINISBLACK, kind.RGB) or (
        bits <= 8 and not several and page.sampleformat == 1
    ):
        return pages.index(page)
    planar = several and page.planarconfig == tifffile.PLANARCONFIG.SEPARATE
    values = of_array(np.moveaxis(page.asarray(), 0, -1) if planar else page.asarray()).values
    colours, extra = 3 if page.photometric == kind.RGB else 1, (*page.extrasamples, 0)[0]
    whole = values.dtype.kind != "f"
    white = 2 ** int(bits) - 1 if whole and bits not in (16, 32, 64) else None
    if values.dtype.kind == "i" and bits <= 16 and values.max() >= 2 ** (bits - 2):
        white = np.iinfo(values.dtype).max
    stated = np.max(page.tags.valueof("MaxSampleValue", 0))
    # Some programs put the brightest value there, and not the top of the range.
    if whole and stated in (1023, 4095, 16383) and values.max() <= stated:
        white = stated
    turned = page.tags.valueof("Orientation", 1)
    return Samples(
        values[..., : colours + bool(extra)],
        white,
        page.photometric == kind.MINISWHITE,
        turned,
        extra == 1,
    )


def _netpbm(data: bytes) -> Samples | int:
    """Pillow reads a PGM or PPM in text, or with an unusual maximum, one slow pixel at a time."""
    picture: Any = Image.open(io.BytesIO(data), formats=["PPM"])
    if (tile := picture.tile[0]).codec_name == "raw":
        return 0
    refuse_huge(*picture.size)
    top, shape = tile.args[-1], (picture.height, picture.width, len(picture.getbands()))
    if tile.codec_name == "ppm_plain":
        stored = np.fromstring(re.sub(rb"#.*", b"", data[tile.offset :]), np.uint32, sep=" ")
    else:
        stored = np.frombuffer(data, ">u2" if top > 255 else "u1", np.prod(shape), tile.offset)
    values = np.minimum(stored, top).astype(np.uint16 if top > 255 else np.uint8).reshape(shape)
    return Samples(values, None if top == 65535 else top)


def _deep_png(data: bytes) -> Samples:
    """Pillow keeps just 8 of a colour's 16 bits, and loses a deep picture's transparent grey."""
    import imagecodecs

    picture = Image.open(io.BytesIO(data), formats=["PNG"])
    refuse_huge(*picture.size)
    if getattr(picture, "is_animated", False):
        raise SeveralFrames
    turned = orientation_of(picture) if "exif" in picture.info else 1
    return of_array(imagecodecs.png_decode(data))._replace(orientation=turned)


def orientation_of(picture: Image.Image) -> Any:
    try:
        return picture.getexif().get(0x0112, 1)
    except Exception:  # Metadata can be broken in any way, and the pixels still be sound.
        return 1


def special(data: bytes) -> Samples | int:
    """The picture's samples, or else the number of the frame for Pillow to read."""
    if data.startswith(TIFF_STARTS):
        return _tiff(data)
    if re.match(rb"P[2356]\s", data):
        return _netpbm(data)
    if data.startswith(b"\x89PNG") and data[24:25] == b"\x10":
        return _deep_png(data)
    return 0
