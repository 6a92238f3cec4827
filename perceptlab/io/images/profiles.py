"""Bring a picture that declares a colour profile or a gamma to sRGB, with Little CMS.

A picture's *tags* are what its file says about its colours, under the names of Pillow's `info`.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

Tags = Mapping[Any, Any]
# It takes row x column x channel with no alpha, as uint8 or as floats from 0 to 1, and keeps that
# type. Grey stays grey, and the rest becomes RGB.
Conversion = Callable[[NDArray[Any]], NDArray[Any]]

_ICC_SPACE = slice(16, 20)  # The bytes of a profile that name its colour space.
_SPACES = {b"GRAY": "gray", b"RGB ": "rgb", b"CMYK": "cmyk"}
_CMYK_CHANNELS = 4
_CURVE_STEPS = 65535
_PROFILES_REMEMBERED = 16
_USUAL_GAMMA = 2.2
# The many editions of sRGB, and the roundings of 2.2, differ by less than this share of white.
_SAME_LIGHT = 0.005

# The x and y of white, red, green and blue, in the order of a PNG file.
_SRGB_CHROMATICITY = (0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06)
# A HEIF file may give the codes of ITU-T H.273 in place of a profile.
_CHROMATICITY_BY_CODE = {
    9: (0.3127, 0.329, 0.708, 0.292, 0.17, 0.797, 0.131, 0.046),  # BT.2020
    11: (0.314, 0.351, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06),  # DCI-P3
    12: (0.3127, 0.329, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06),  # Display P3
}
_GAMMA_BY_CODE = {4: 2.2, 5: 2.8, 8: 1.0}  # The curves of video are taken for sRGB's.
_HDR_CODES = (16, 18)


class ProfileError(Exception):
    """The file declares its colours in a way that cannot be followed."""


def conversion_to_srgb(tags: Tags, n_colours: int) -> Conversion | None:
    """Return what converts a picture with so many channels of colour, or None to leave it be."""
    if not any(tags.get(tag) for tag in ("icc_profile", "nclx_profile", "gamma", "chromaticity")):
        return None
    from imagecodecs import CmsError

    try:
        profile = _declared_profile(tags)
        return _conversion(profile, n_colours) if profile else None
    except CmsError:
        raise ProfileError("a damaged colour profile") from None


def _declared_profile(tags: Tags) -> bytes | None:
    """Where tags disagree, they rank as the PNG standard has them."""
    if tags.get("icc_profile"):
        return bytes(tags["icc_profile"])
    if "srgb" in tags:
        return None
    if tags.get("nclx_profile"):
        primaries = tags["nclx_profile"]["color_primaries"]
        curve = tags["nclx_profile"]["transfer_characteristics"]
        if curve in _HDR_CODES:
            raise ProfileError("a colour profile of high dynamic range")
        chromaticity = _CHROMATICITY_BY_CODE.get(primaries, _SRGB_CHROMATICITY)
        return _rgb_profile(chromaticity, _GAMMA_BY_CODE.get(curve))
    gamma = 1 / tags["gamma"] if tags.get("gamma") else None  # PNG stores the inverse.
    return _rgb_profile(tuple(tags.get("chromaticity") or _SRGB_CHROMATICITY), gamma)


@lru_cache(_PROFILES_REMEMBERED)
def _rgb_profile(chromaticity: Sequence[float], gamma: float | None) -> bytes:
    """With no `gamma`, the profile has the curve of sRGB."""
    from imagecodecs import cms_profile

    build = partial(cms_profile, "rgb", whitepoint=chromaticity[:2], primaries=chromaticity[2:])
    if gamma:
        return build(gamma=gamma)
    greys = _as_rgb(np.linspace(0, 1, 1024, dtype=np.float32))
    return build(transferfunction=_light(greys, _srgb_profile())[0, :, 1].clip(0, 1))


@cache
def _srgb_profile() -> bytes:
    from imagecodecs import cms_profile

    return cms_profile("srgb")


@lru_cache(_PROFILES_REMEMBERED)
def _conversion(profile: bytes, n_colours: int) -> Conversion | None:
    from imagecodecs import cms_profile_validate

    cms_profile_validate(profile)
    space = _SPACES.get(profile[_ICC_SPACE])
    is_cmyk = n_colours == _CMYK_CHANNELS
    # Programs that change a picture's mode often leave its old profile in it. One for inks says
    # nothing about lights, but a curve for grey or RGB still holds for the other.
    if space is None or (space == "cmyk") != is_cmyk:
        return None
    if is_cmyk:
        conversion = partial(_to_srgb, profile=profile)
        conversion(np.zeros((1, 1, n_colours), np.uint8))  # A damaged table shows only in use.
        return conversion

    has_just_a_curve = space == "gray" or n_colours == 1
    if _is_like_srgb(profile, has_just_a_curve):
        return None
    if not has_just_a_curve:
        return partial(_to_srgb, profile=profile)
    greys = _as_rgb(np.linspace(0, 1, _CURVE_STEPS + 1, dtype=np.float32))
    return partial(_apply_curve, curve=_to_srgb(greys, profile)[0, :, 1])


def _is_like_srgb(profile: bytes, greys_only: bool) -> bool:
    """Whether it gives the light that sRGB does, or a gamma of 2.2. Its name is no guide."""
    levels = np.linspace(0, 1, 18, dtype=np.float32)
    if greys_only:
        colours = _as_rgb(levels)
    else:
        colours = np.stack(np.meshgrid(levels, levels, levels), axis=-1).reshape(1, -1, 3)
    light = _light(colours, profile)
    usual_profiles = _srgb_profile(), _rgb_profile(_SRGB_CHROMATICITY, _USUAL_GAMMA)
    differences = [np.abs(light - _light(colours, usual)).max() for usual in usual_profiles]
    return bool(min(differences) < _SAME_LIGHT)


def _as_rgb(greys: NDArray[np.float32]) -> NDArray[np.float32]:
    """One row of pixels with these greys."""
    return np.dstack([greys, greys, greys])


def _apply_curve(values: NDArray[Any], curve: NDArray[np.float32]) -> NDArray[Any]:
    if values.dtype == np.uint8:
        curve_in_8_bits = (curve[:: _CURVE_STEPS // 255] * 255).round().astype(np.uint8)
        return np.asarray(curve_in_8_bits[values])
    return np.asarray(curve[(values * _CURVE_STEPS).round().astype(np.uint16)])


def _to_srgb(values: NDArray[Any], profile: bytes) -> NDArray[Any]:
    converted = _transform(values, profile, _srgb_profile())
    # Floats can hold colours that sRGB lacks.
    return converted if values.dtype == np.uint8 else converted.clip(0, 1)


def _light(values: NDArray[np.float32], profile: bytes) -> NDArray[np.float32]:
    """The amounts of sRGB's three lights that these values stand for."""
    return _transform(values, profile, _rgb_profile(_SRGB_CHROMATICITY, 1.0))


def _transform(values: NDArray[Any], source: bytes, goal: bytes) -> NDArray[Any]:
    """White stays white and black stays black, as in a picture editor."""
    from imagecodecs import CMS, cms_transform

    space = _SPACES[source[_ICC_SPACE]]
    flags = int(CMS.FLAGS.BLACKPOINTCOMPENSATION)
    if space == "cmyk":  # The shortcut through a coarse table misses vivid inks by many levels.
        flags |= CMS.FLAGS.NOOPTIMIZE
    return cms_transform(
        np.ascontiguousarray(values[..., 0] if space == "gray" else values),
        source,
        goal,
        colorspace=space,
        planar=False,
        outcolorspace="rgb",
        outplanar=False,
        outdtype=values.dtype,
        intent=CMS.INTENT.RELATIVE_COLORIMETRIC,
        flags=flags,
    )
