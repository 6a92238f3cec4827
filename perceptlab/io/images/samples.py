"""Pictures that Pillow would misread, as the samples that their files hold."""

import io
import re
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from perceptlab.base import limits
from perceptlab.io.images.formats import TIFF_SIGNATURES
from perceptlab.io.images.profiles import Tags

SampleArray = NDArray[np.integer[Any] | np.floating[Any]]
_TiffPage = Any  # tifffile is imported only when a TIFF is read.

_FIRST_FRAME = 0
_ORIENTATION_TAG = 0x0112
_UPRIGHT = 1  # The orientation of a picture that needs no turning.
_PNG_BIT_DEPTH = slice(24, 25)  # The byte of a PNG file that holds the bits of a sample.
_MOST_TIFF_PAGES = 8  # So many are looked at to find the picture among its previews.
_CAMERA_WHITES = (1023, 4095, 16383)  # of 10, 12 and 14 bits


class SeveralFramesError(Exception):
    """The file holds an animation, a stack or a microscope's channels, and not one picture."""


class Samples(NamedTuple):
    """A picture's values as its file stores them, and what the file says about their meaning."""

    values: SampleArray  # row x column x channel: grey or RGB, and then any alpha
    white: float | None = None  # if the file declares one short of what its samples could hold
    inverted: bool = False  # whether 0 is white
    orientation: object = _UPRIGHT  # an EXIF code, or whatever broken metadata holds
    premultiplied: bool = False  # whether the colours are already multiplied by the alpha
    tags: Tags | None = None  # any colour profile or gamma


def with_channel_axis(values: SampleArray) -> SampleArray:
    """Return row x column x channel, whether or not `values` has that last axis."""
    height, width = values.shape[:2]
    return values.reshape(height, width, -1)


def refuse_huge(width: int, height: int) -> None:
    if width * height > limits.PIXELS:
        raise Image.DecompressionBombError


def orientation_of(picture: Image.Image) -> object:
    try:
        return picture.getexif().get(_ORIENTATION_TAG, _UPRIGHT)
    except Exception:  # Metadata can be broken in any way, and the pixels still be sound.
        return _UPRIGHT


def samples_or_frame(data: bytes) -> Samples | int:
    """Return the file's samples or, if Pillow reads it well, the number of the frame to read."""
    if data.startswith(TIFF_SIGNATURES):
        return _read_tiff(data)
    if re.match(rb"P[2356]\s", data):
        return _read_netpbm(data)
    if data.startswith(b"\x89PNG") and data[_PNG_BIT_DEPTH] == bytes([16]):
        return _read_deep_png(data)
    return _FIRST_FRAME


def _read_tiff(data: bytes) -> Samples | int:
    from tifffile import EXTRASAMPLE, PHOTOMETRIC, PLANARCONFIG, SAMPLEFORMAT, TiffFile

    file = TiffFile(io.BytesIO(data))
    pages = [page.aspage() for page in file.pages[:_MOST_TIFF_PAGES]]
    page = _main_page(pages)
    # These may list just a stack's first frame as a page, and put the rest behind its pixels.
    may_hide_frames = file.is_imagej or file.is_stk or file.is_shaped
    if may_hide_frames and len(pages) == 1 and file.series[0].size > page.size:
        raise SeveralFramesError
    is_grey = page.photometric in (PHOTOMETRIC.MINISWHITE, PHOTOMETRIC.MINISBLACK)
    is_rgb = page.photometric == PHOTOMETRIC.RGB

    # Further samples of a grey picture that are not its alpha are a microscope's channels.
    grey_samples = 2 if any(page.extrasamples) else 1
    if page.imagedepth > 1 or (is_grey and page.samplesperpixel > grey_samples):
        raise SeveralFramesError
    refuse_huge(page.imagewidth, page.imagelength)

    bits = int(np.max(page.bitspersample))
    has_channels = page.samplesperpixel > 1
    is_plain = bits <= 8 and not has_channels and page.sampleformat == SAMPLEFORMAT.UINT
    if is_plain or not (is_grey or is_rgb):
        return pages.index(page)

    values = page.asarray()
    if has_channels and page.planarconfig == PLANARCONFIG.SEPARATE:
        values = np.moveaxis(values, 0, -1)
    values = with_channel_axis(values)

    n_channels = 3 if is_rgb else 1
    alpha_kind = page.extrasamples[0] if page.extrasamples else EXTRASAMPLE.UNSPECIFIED
    if alpha_kind != EXTRASAMPLE.UNSPECIFIED:
        n_channels += 1
    return Samples(
        values[..., :n_channels],
        white=_declared_white(page, values, bits),
        inverted=page.photometric == PHOTOMETRIC.MINISWHITE,
        orientation=page.tags.valueof("Orientation", _UPRIGHT),
        premultiplied=alpha_kind == EXTRASAMPLE.ASSOCALPHA,
        tags={"icc_profile": page.tags.valueof("InterColorProfile")},
    )


def _main_page(pages: list[_TiffPage]) -> _TiffPage:
    """Return the largest page that is no preview. A second one like it makes the file a stack."""
    main = max(pages, key=lambda page: (not page.is_reduced, page.imagewidth * page.imagelength))
    frames = [
        page for page in pages if page.shape == main.shape and not (page.is_reduced or page.is_mask)
    ]
    if len(frames) > 1:
        raise SeveralFramesError
    return main


def _declared_white(page: _TiffPage, values: NDArray[Any], bits: int) -> int | None:
    """Return the value of white in a TIFF page, or None if the file leaves it open."""
    if values.dtype.kind == "f":
        return None
    # Some programs put the brightest value in this tag, and not the top of the range.
    stated = np.max(page.tags.valueof("MaxSampleValue", 0))
    if stated in _CAMERA_WHITES and values.max() <= stated:
        return int(stated)
    if values.dtype.kind == "i" and bits <= 16 and values.max() >= 2 ** (bits - 2):
        return int(np.iinfo(values.dtype).max)
    if bits in (16, 32, 64):  # A camera may fill only some of these.
        return None
    return int(2**bits - 1)


def _read_netpbm(data: bytes) -> Samples | int:
    """Pillow reads a PGM or PPM in text, or with an unusual maximum, one slow pixel at a time."""
    picture = Image.open(io.BytesIO(data), formats=["PPM"])
    tile: Any = picture.tile[0]  # Its arguments differ with the decoder.
    if tile.codec_name == "raw":
        return _FIRST_FRAME
    refuse_huge(*picture.size)

    maximum = tile.args[-1]
    is_deep = maximum > 255
    shape = (picture.height, picture.width, len(picture.getbands()))
    if tile.codec_name == "ppm_plain":
        without_comments = re.sub(rb"#.*", b"", data[tile.offset :])
        stored = np.fromstring(without_comments, np.uint32, sep=" ")
    else:
        stored = np.frombuffer(data, ">u2" if is_deep else "u1", np.prod(shape), tile.offset)
    values = np.minimum(stored, maximum).astype(np.uint16 if is_deep else np.uint8)
    return Samples(values.reshape(shape), white=None if maximum == 65535 else maximum)


def _read_deep_png(data: bytes) -> Samples:
    """Pillow keeps just 8 of a colour's 16 bits, and loses a deep picture's transparent grey."""
    import imagecodecs

    picture = Image.open(io.BytesIO(data), formats=["PNG"])
    refuse_huge(*picture.size)
    if getattr(picture, "is_animated", False):
        raise SeveralFramesError
    orientation = orientation_of(picture) if "exif" in picture.info else _UPRIGHT
    values = with_channel_axis(imagecodecs.png_decode(data))
    return Samples(values, orientation=orientation, tags=picture.info)
