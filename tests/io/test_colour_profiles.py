"""A picture that declares its colours is brought to sRGB, and any other is left as it is."""

import struct
import zlib

import imagecodecs
import numpy as np
import pytest
from picture_samples import GREY, PICTURE, encode, encode_tiff
from PIL import Image, ImageCms

from perceptlab import api
from perceptlab.base.errors import InputError
from perceptlab.io.images.decode import ANY_DEPTH, open_picture, was_converted
from perceptlab.io.images.formats import readable_formats
from perceptlab.io.images.masks import open_mask

COLOURS = np.random.default_rng(1).integers(0, 256, (*GREY.shape, 3), np.uint8)
SRGB = (0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06)
P3 = (0.3127, 0.329, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06)
P3_TO_SRGB = np.array([[1.2249, -0.2249, 0], [-0.0421, 1.0421, 0], [-0.0196, -0.0786, 1.0983]])
END_OF_PNG_HEADER = 33


def rgb_profile(chromaticity, gamma):
    white, primaries = chromaticity[:2], chromaticity[2:]
    return imagecodecs.cms_profile("rgb", whitepoint=white, primaries=primaries, gamma=gamma)


LINEAR = rgb_profile(SRGB, 1.0)


def srgb_of(light):
    """The standard's own formula, out of 255."""
    light = light.clip(0, 1)
    return 255 * np.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def tagged_png(values, **chunks):
    data = imagecodecs.png_encode(values)
    added = b""
    for name, numbers in chunks.items():
        content = b"".join(struct.pack(">I", round(number * 1e5)) for number in numbers)
        if name == "sRGB":
            content = b"\0"
        body = name.encode() + content
        added += struct.pack(">I", len(content)) + body + struct.pack(">I", zlib.crc32(body))
    return data[:END_OF_PNG_HEADER] + added + data[END_OF_PNG_HEADER:]


def read(data, profiles="convert"):
    return open_picture(data, "x", depth=ANY_DEPTH, profiles=profiles)


@pytest.mark.parametrize("file_format", ["PNG", "JPEG", "TIFF", "WEBP", "HEIF"])
def test_a_profile_is_followed_in_every_format(file_format):
    readable_formats()
    data = encode(Image.fromarray(COLOURS), file_format, icc_profile=rgb_profile(P3, 1.8))
    raw = read(data, "ignore")
    light = (np.asarray(raw) / 255) ** 1.8 @ P3_TO_SRGB.T
    assert np.abs(read(data) - srgb_of(light)).max() < 1.5
    assert was_converted(read(data))
    assert not was_converted(raw)


def test_a_png_may_give_a_gamma_and_primaries():
    data = tagged_png(COLOURS, gAMA=[1 / 1.8], cHRM=P3)
    assert np.abs(read(data) - srgb_of((COLOURS / 255) ** 1.8 @ P3_TO_SRGB.T)).max() < 1.5


def test_a_heif_may_give_codes():
    readable_formats()
    codes = {"color_primaries": 12, "transfer_characteristic": 13}
    data = encode(Image.fromarray(COLOURS), "HEIF", save_nclx_profile=True, **codes)
    raw = np.asarray(read(data, "ignore")) / 255
    light = np.where(raw < 0.04045, raw / 12.92, ((raw + 0.055) / 1.055) ** 2.4)
    assert np.abs(read(data) - srgb_of(light @ P3_TO_SRGB.T)).max() < 1.5


@pytest.mark.parametrize("mode", ["L", "LA", "P", "RGB", "RGBA"])
@pytest.mark.parametrize("profile", [LINEAR, imagecodecs.cms_profile("gray", gamma=1.0)], ids=len)
def test_greys_are_converted_and_alpha_is_kept(mode, profile):
    picture = PICTURE.convert(mode)
    if "A" in mode:
        picture.putalpha(Image.fromarray(COLOURS[..., 0]))
    converted = np.asarray(read(encode(picture, "PNG", icc_profile=profile)).convert("RGBA"))
    assert np.abs(converted[..., 1] - srgb_of(GREY / 255)).max() < 1
    assert np.array_equal(converted[..., 3], picture.convert("RGBA").getchannel("A"))


@pytest.mark.parametrize("n_channels", [1, 3])
def test_deep_pictures_keep_their_dark_shades(n_channels):
    dark = COLOURS[..., :n_channels].squeeze().astype(np.uint16)  # All but black, in 8 bits.
    photometric = "rgb" if n_channels == 3 else "minisblack"
    tiff = encode_tiff(dark, iccprofile=LINEAR, photometric=photometric)
    scale = 255 if n_channels == 1 else 1
    for data in (tagged_png(dark, gAMA=[1]), tiff):
        assert np.abs(np.asarray(read(data)) * scale - srgb_of(dark / 65535)).max() < 0.6


@pytest.mark.parametrize(
    "make_file",
    [
        lambda values: tagged_png(values, gAMA=[0.45455], cHRM=SRGB),
        lambda values: tagged_png(values, gAMA=[0.45]),
        lambda values: tagged_png(values, cHRM=SRGB),
        lambda values: tagged_png(values, sRGB=[], gAMA=[1]),
        lambda values: encode_tiff(values, iccprofile=rgb_profile(SRGB, 2.2)),
        lambda values: encode_tiff(
            values, iccprofile=ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
        ),
    ],
)
def test_srgb_and_the_usual_gamma_stay_bit_for_bit(make_file):
    for values in (GREY, COLOURS):
        picture = read(make_file(values))
        assert np.array_equal(picture, values)
        assert not was_converted(picture)


def test_a_mask_is_never_converted(tmp_path):
    data = tagged_png(GREY, gAMA=[1])
    assert np.array_equal(open_mask(data, "x"), GREY > 127)
    (tmp_path / "mask.png").write_bytes(data)
    measures = [api.measure_image(COLOURS, mask=mask) for mask in (tmp_path / "mask.png", GREY)]
    np.testing.assert_equal(*measures)


def test_a_damaged_profile_is_refused_unless_ignored():
    data = encode(PICTURE, "PNG", icc_profile=LINEAR[:150])
    with pytest.raises(InputError, match=r"x has a damaged colour profile.*colour_profiles"):
        read(data)
    assert np.array_equal(read(data, "ignore"), GREY)


def test_the_api_converts_files_and_pillow_images(tmp_path):
    path = tmp_path / "linear.png"
    path.write_bytes(tagged_png(GREY, gAMA=[1]))
    expected = api.measure_image(srgb_of(GREY / 255).round().astype(np.uint8))
    assert api.measure_image(path) == expected
    with Image.open(path) as picture:
        assert api.measure_image(picture) == expected
    assert api.measure_image(path, colour_profiles="ignore") == api.measure_image(GREY)
    assert api.load_image(path).mean() > api.load_image(path, colour_profiles="ignore").mean() + 0.1


@pytest.mark.parametrize("options", [{"imagej": True}, {"imagej": True, "truncate": True}])
def test_a_stack_from_imagej_is_refused(options):
    with pytest.raises(InputError, match="several frames"):
        read(encode_tiff(np.stack([GREY, GREY]), **options))
    for values in (GREY, COLOURS):
        assert np.array_equal(read(encode_tiff(values, **options)), values)
