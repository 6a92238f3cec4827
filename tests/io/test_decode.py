"""A picture looks the same to the models however it was saved, and a bad one is refused."""

import io
import struct

import imagecodecs
import numpy as np
import pytest
import tifffile
from picture_samples import (
    DEEP_PICTURE,
    GREY,
    PICTURE,
    encode,
    encode_tiff,
    frame_for_cost,
    frame_for_expertise,
)
from PIL import Image

from perceptlab.base.errors import InputError
from perceptlab.io.images import decode, formats, planes
from perceptlab.io.images.decode import ANY_DEPTH, Depth, open_picture

# TIFF and EXIF tags, and the types of their values.
ORIENTATION = 0x0112
MAX_SAMPLE_VALUE = 0x0119
X_RESOLUTION = 0x011A
EXIF_POINTER = 0x8769
TEXT, SHORT, LONG = 2, 3, 4

TURN_CLOCKWISE = 6  # The orientation that sets ON_ITS_SIDE upright.
ON_ITS_SIDE = PICTURE.rotate(90, expand=True)
TEN_BITS = (GREY / 255 * 1023).round().astype(np.uint16)
TWELVE_BITS = (GREY / 255 * 4095).round().astype(np.uint16)


def tiff_with_preview(preview_first):
    pages = [(GREY, tifffile.FILETYPE.UNDEFINED), (GREY[::4, ::4], tifffile.FILETYPE.REDUCEDIMAGE)]
    if preview_first:
        pages.reverse()
    buffer = io.BytesIO()
    with tifffile.TiffWriter(buffer) as file:
        for values, page_type in pages:
            file.write(values, subfiletype=page_type)
    return buffer.getvalue()


def jpeg_with_odd_tags():
    """A turned JPEG whose resolution is text, and whose second list of tags points nowhere."""
    tags = [
        (ORIENTATION, SHORT, 1, TURN_CLOCKWISE),
        (X_RESOLUTION, TEXT, 3, int.from_bytes(b"72", "little")),
        (EXIF_POINTER, LONG, 1, 99_999),
    ]
    header = b"Exif\0\0II*\0\x08\0\0\0\x03\0"
    packed_tags = b"".join(struct.pack("<HHII", *tag) for tag in tags)
    return encode(ON_ITS_SIDE, "JPEG", exif=header + packed_tags + bytes(4), quality=100)


def encode_on_its_side(file_format):
    exif = Image.Exif()
    exif[ORIENTATION] = TURN_CLOCKWISE
    return encode(ON_ITS_SIDE, file_format, exif=exif, lossless=True)


def lossless_forms():
    """Return many files that all hold PICTURE, by a description of each."""
    forms = {}
    for mode in ("L", "RGB"):
        for file_format in ("PNG", "TIFF", "BMP", "PPM"):
            forms[f"{mode} {file_format}"] = encode(PICTURE.convert(mode), file_format)
    for mode in ("P", "LA", "RGBA"):
        forms[f"{mode} PNG"] = encode(PICTURE.convert(mode), "PNG")
    for file_format in ("PNG", "TIFF", "PPM"):
        forms[f"16-bit {file_format}"] = encode(DEEP_PICTURE, file_format)
    for file_format in ("PNG", "TIFF", "WEBP"):
        forms[f"turned {file_format}"] = encode_on_its_side(file_format)
    for file_format in ("GIF", "TGA", "PCX", "JPEG2000"):
        forms[file_format] = encode(PICTURE, file_format)

    deep = np.asarray(DEEP_PICTURE)
    as_text = " ".join(str(value) for value in GREY.ravel())
    return forms | {
        "white is zero": encode_tiff(255 - GREY, photometric="miniswhite"),
        "white is zero in 16 bits": encode_tiff(
            65535 - deep, photometric="miniswhite", compression="lzw"
        ),
        "16-bit planes": encode_tiff(
            np.array([deep] * 3), photometric="rgb", planarconfig="separate"
        ),
        "16 bits, turned": encode_tiff(
            np.rot90(deep), extratags=[(ORIENTATION, SHORT, 1, TURN_CLOCKWISE)]
        ),
        "float colour": encode_tiff(np.dstack([GREY / 255] * 3), photometric="rgb"),
        "16-bit colour PNG": imagecodecs.png_encode(np.dstack([deep] * 3)),
        "a preview last": tiff_with_preview(preview_first=False),
        "a preview first": tiff_with_preview(preview_first=True),
        "WebP": encode(PICTURE, "WEBP", lossless=True),
        "CMYK": encode(PICTURE.convert("CMYK"), "TIFF"),
        "float": encode(Image.fromarray(GREY / np.float32(255)), "TIFF"),
        "text PGM": b"P2\n# a comment\n70 50\n255\n" + as_text.encode(),
        "PGM up to 1020": b"P5 70 50 1020\n" + (GREY.astype(int) * 4).astype(">u2").tobytes(),
    }


FORMS = lossless_forms()
PLAIN_PNG = FORMS["L PNG"]


def model_inputs(data, bits=None):
    """Return what the expertise and the cost models see of a file, as one vector."""
    picture = open_picture(data, "x", depth=Depth(bits, "bit_depth"))
    for_expertise = frame_for_expertise(picture, 32)
    for_cost = np.nan_to_num(frame_for_cost(picture, 32))
    return np.concatenate([for_expertise.ravel(), for_cost.ravel()])


@pytest.mark.parametrize("form", FORMS)
def test_every_lossless_form_looks_the_same(form):
    np.testing.assert_array_equal(model_inputs(FORMS[form]), model_inputs(PLAIN_PNG))


@pytest.mark.parametrize(
    ("data", "bits"),
    [
        pytest.param(encode_tiff(TWELVE_BITS, bitspersample=12), None, id="declared bits"),
        pytest.param(
            encode_tiff(TEN_BITS, extratags=[(MAX_SAMPLE_VALUE, SHORT, 1, 1023)]),
            None,
            id="declared maximum",
        ),
        pytest.param(encode_tiff(TEN_BITS), 10, id="stated for a TIFF"),
        pytest.param(imagecodecs.png_encode(np.dstack([TEN_BITS] * 3)), 10, id="stated for a PNG"),
        pytest.param(jpeg_with_odd_tags(), None, id="odd tags"),
    ],
)
def test_declared_or_stated_depths_and_odd_tags(data, bits):
    np.testing.assert_allclose(model_inputs(data, bits), model_inputs(PLAIN_PNG), atol=0.005)


def test_a_phone_s_heic_is_read():
    formats.readable_formats()  # This also lets Pillow write HEIF.
    heic = encode(PICTURE.convert("RGB"), "HEIF", quality=-1)
    np.testing.assert_allclose(model_inputs(heic), model_inputs(PLAIN_PNG), atol=0.01)


def test_a_deep_picture_s_transparent_grey_is_honoured():
    eight_bits = encode(PICTURE, "PNG", transparency=7)
    sixteen_bits = encode(DEEP_PICTURE, "PNG", transparency=7 * 257)
    assert not np.array_equal(model_inputs(eight_bits), model_inputs(PLAIN_PNG))
    np.testing.assert_array_equal(model_inputs(sixteen_bits), model_inputs(eight_bits))


@pytest.mark.parametrize("form", ["RGBA PNG", "turned WEBP", "16-bit planes"])
def test_a_huge_picture_is_shrunk_strip_by_strip_to_the_same_view(monkeypatch, form):
    monkeypatch.setattr(decode, "_MOST_PIXELS_KEPT", 1000)
    shrunk = open_picture(FORMS[form], "x", depth=ANY_DEPTH)
    np.testing.assert_allclose(planes.channel(shrunk, "grey") * 255, PICTURE.reduce(2), atol=1)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        pytest.param(b"", "cannot be read as a picture", id="empty"),
        pytest.param(PLAIN_PNG[:900], "cannot be read as a picture", id="cut PNG"),
        pytest.param(encode(PICTURE, "JPEG")[:900], "cannot be read as a picture", id="cut JPEG"),
        pytest.param(FORMS["text PGM"][:900], "cannot be read as a picture", id="cut PGM"),
        pytest.param(b"P5 20000 20000 255\n", "over the limit", id="huge"),
        pytest.param(
            encode(PICTURE, "TIFF", save_all=True, append_images=[PICTURE]),
            "several frames",
            id="stack",
        ),
        pytest.param(encode(PICTURE.convert("F"), "TIFF"), "outside 0 to 1", id="floats to 255"),
        pytest.param(
            encode_tiff(TEN_BITS),
            "brightest value is 1023.*Set bit_depth.*such as 10",
            id="unstated depth",
        ),
        pytest.param(encode(PICTURE.resize((2, 2)), "PNG"), "only 2 x 2", id="tiny"),
    ],
)
def test_bad_pictures_are_refused(data, message):
    with pytest.raises(InputError, match=message):
        model_inputs(data)
