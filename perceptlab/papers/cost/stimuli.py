"""Flower patterns for the cost study. The geometry is ours: the paper's files were not to be had.

Every pattern is a smooth field, inked where it is highest. Choosing the threshold as a quantile
gives all patterns of an experiment the same patterned area. Radii and periods are measured in
half widths of the picture, so a radius of 1 reaches its side.
"""

from functools import cache, partial
from importlib import resources
from pathlib import Path
from typing import NamedTuple

import numpy as np
import skimage
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image

from perceptlab.io.images.decode import Depth, open_picture
from perceptlab.io.images.files import read_file
from perceptlab.io.images.planes import Plane, flatten
from perceptlab.io.images.settings import ColourProfiles
from perceptlab.papers.cost.settings import Disc, Foliage, Geometry, NectarGuides, Symmetry

_WAVES = 48  # The plane waves that add up to a pattern of the symmetry experiment.
_PHASE_TRIES = 30  # The phases among which concentric rings take the one with fewest slivers.
_RADIUS_STEPS = 1000


class _Zone(NamedTuple):
    """A ring between two radii. With an inner radius of 0, it is a disc."""

    inner: float
    outer: float


def draw(
    geometry: Geometry,
    condition: str,
    pixels: int,
    random: Generator,
    profiles: ColourProfiles = "convert",
) -> Image.Image:
    """Draw a square pattern of a condition such as "radial_central".

    `profiles` is for the user's photograph of foliage.
    """
    first, second = condition.split("_")
    match geometry:
        case NectarGuides():
            return nectar_guides(first, second, pixels, geometry, random)
        case Foliage():
            return foliage(first, second, pixels, geometry, random, profiles)
        case Symmetry():
            return symmetry(first, second, pixels, geometry, random)


def nectar_guides(
    kind: str, place: str, pixels: int, geometry: NectarGuides, random: Generator
) -> Image.Image:
    """A disc with radial or concentric stripes, in its centre or around its edge."""
    # The central disc and the outer ring have the same area.
    if place == "central":
        zone = _Zone(0, geometry.radius * geometry.zone_share**0.5)
    else:
        zone = _Zone(geometry.radius * (1 - geometry.zone_share) ** 0.5, geometry.radius)

    finest, coarsest = geometry.stripe_period
    period = random.uniform(finest, coarsest)
    phases = random.uniform(0, 2 * np.pi, _PHASE_TRIES)
    radius, angle = _polar(pixels)
    if kind == "radial":
        # Spokes are as wide as rings halfway across the zone, so both have the same length of edge.
        middle_circumference = np.pi * (zone.inner + zone.outer)
        spokes = max(round(middle_circumference / period), 1)
        field = np.cos(spokes * angle + phases[0])
    else:
        phase = max(phases, key=partial(_wholeness, zone, period, geometry.ink_share))
        field = np.cos(2 * np.pi / period * radius + phase)
    return _inked_disc(field, zone, geometry)


def symmetry(
    axes: str, frequency: str, pixels: int, geometry: Symmetry, random: Generator
) -> Image.Image:
    """A disc with blobs of low or high spatial frequency, mirrored about 0, 1 or 4 axes."""
    cycles = geometry.low_cycles if frequency == "low" else geometry.high_cycles
    field = _random_waves(pixels, cycles, random)
    # Adding mirror images keeps the spectrum, and leaves no seam along the axes.
    if axes != "random":
        field = field + field[:, ::-1]
    if axes == "4axis":
        field = field + field[::-1]
        field = field + field.T
    return _inked_disc(field, _Zone(0, geometry.radius), geometry)


def foliage(
    colour: str,
    ground: str,
    pixels: int,
    geometry: Foliage,
    random: Generator,
    profiles: ColourProfiles,
) -> Image.Image:
    """A blue or red flower, on plain green or on a photograph of leaves."""
    flower = _flower_cover(pixels, geometry, random)
    if ground == "plain":
        picture = _plain(pixels, geometry.plain)
    else:
        picture = _leafy(pixels, geometry, random, profiles)
    _paint(picture, geometry.blue if colour == "blue" else geometry.red, flower)
    return picture


def _wholeness(zone: _Zone, period: float, ink_share: float, phase: float) -> float:
    """1 if the zone's borders leave each ring and gap a third of its width, and less for slivers.

    A ring that starts just outside would still tint the border, so that counts as a sliver too.
    """
    radii = np.linspace(zone.inner, zone.outer, _RADIUS_STEPS)
    field = np.cos(2 * np.pi / period * radii + phase)
    threshold = np.quantile(field, 1 - ink_share, weights=radii, method="inverted_cdf")

    # The radii, up to whole periods, at which a ring ends and at which one begins.
    edge_phases = np.array([[1], [-1]]) * np.arccos(threshold)
    edges = (edge_phases - phase) * period / (2 * np.pi)
    # From each border to the next edge of either kind (edge x border), in both directions.
    into_zone = (1, -1)
    inwards = (edges - zone) * into_zone % period
    outwards = period - inwards

    least_width = min(ink_share, 1 - ink_share) * period / 3
    return float(min(inwards.min() / least_width, 3 * outwards.min() / least_width, 1))


def _random_waves(pixels: int, middle_cycles: float, random: Generator) -> Plane:
    """A sum of plane waves in all directions, with about so many cycles across the picture."""
    cycles = middle_cycles * random.uniform(0.8, 1.2, _WAVES)
    directions = random.uniform(0, np.pi, _WAVES)
    phases = random.uniform(0, 2 * np.pi, _WAVES)
    wave_vectors = cycles * np.exp(1j * directions)

    positions = 2 * np.pi * (np.arange(pixels) + 0.5) / pixels
    down = (np.outer(positions, wave_vectors.imag) + phases).astype(np.float32)
    across = np.outer(wave_vectors.real, positions).astype(np.float32)
    # This is cos(down + across), summed over the waves.
    return np.asarray(np.cos(down) @ np.cos(across) - np.sin(down) @ np.sin(across))


def _flower_cover(pixels: int, geometry: Foliage, random: Generator) -> Plane:
    """How much of each pixel a flower with random petals covers."""
    fewest, most = geometry.petals
    shallowest, deepest = geometry.petal_depth
    petals = int(random.integers(fewest, most + 1))
    depth = random.uniform(shallowest, deepest)
    phase = random.uniform(0, 2 * np.pi)

    radius, angle = _polar(pixels)
    outline = 1 + depth * np.cos(petals * angle + phase)
    return _ink_cover(-radius / outline, np.ones_like(radius), geometry.flower_share)


def _leafy(
    pixels: int, geometry: Foliage, random: Generator, profiles: ColourProfiles
) -> Image.Image:
    """A random square from the photograph of leaves."""
    photograph = _load_leaves(geometry.photograph, tuple(geometry.plain), profiles)
    side = min(photograph.size) * geometry.photograph_share
    left = random.uniform(0, photograph.width - side)
    top = random.uniform(0, photograph.height - side)
    box = (left, top, left + side, top + side)
    return photograph.resize((pixels, pixels), Image.Resampling.BICUBIC, box, reducing_gap=2)


@cache
def _load_leaves(
    photograph: str | None, plain_colour: tuple[int, ...], profiles: ColourProfiles
) -> Image.Image:
    """The user's photograph, or else scikit-image's grass."""
    if photograph:
        return _open(Path(photograph).expanduser(), profiles).convert("RGB")
    # Asking skimage.data for its file would cost more in imports than all the drawing does.
    grass_file = Path(str(resources.files(skimage) / "data" / "grass.png"))
    grass = np.asarray(_open(grass_file, "ignore"))
    # The grey photograph takes the plain background's mean colour, so only its texture differs.
    shade: NDArray[np.float64] = grass / grass.mean()
    tinted = shade[..., None] * plain_colour
    return Image.fromarray(tinted.clip(0, 255).round().astype(np.uint8))


def _open(path: Path, profiles: ColourProfiles) -> Image.Image:
    return flatten(open_picture(read_file(path), path, depth=Depth(None, None), profiles=profiles))


@cache
def _polar(pixels: int) -> tuple[Plane, Plane]:
    """Each pixel's radius and its angle."""
    across = ((np.arange(pixels) + 0.5) * 2 / pixels - 1).astype(np.float32)
    down = across[:, None]
    return np.hypot(across, down), np.arctan2(down, across)


@cache
def _zone_cover(pixels: int, zone: _Zone) -> Plane:
    """How much of each pixel lies in the zone. Edges ramp over one pixel."""
    radius, _ = _polar(pixels)
    past_inner_border = radius - zone.inner if zone.inner else 1
    depth = np.minimum(zone.outer - radius, past_inner_border)
    return np.asarray((depth * pixels / 2 + 0.5).clip(0, 1))


def _ink_cover(field: Plane, zone_cover: Plane, share: float) -> Plane:
    """How much of each pixel is inked, when `share` of the zone is. Edges ramp over one pixel."""
    in_zone = field[zone_cover > 0.5]
    rank = min(round((1 - share) * in_zone.size), in_zone.size - 1)
    threshold = np.partition(in_zone, rank)[rank]
    down, across = np.gradient(field)
    slope = np.sqrt(down * down + across * across) + 1e-12
    pixels_from_edge = (field - threshold) / slope
    return np.asarray((pixels_from_edge + 0.5).clip(0, 1) * zone_cover)


def _inked_disc(field: Plane, zone: _Zone, geometry: Disc) -> Image.Image:
    """A disc on a plain background, inked where the field is highest within the zone."""
    pixels = len(field)
    disc = _zone_cover(pixels, _Zone(0, geometry.radius))
    ink = _ink_cover(field, _zone_cover(pixels, zone), geometry.ink_share)
    picture = _plain(pixels, geometry.background)
    _paint(picture, geometry.petal, disc)
    _paint(picture, geometry.ink, ink)
    return picture


def _plain(pixels: int, colour: list[int]) -> Image.Image:
    return Image.new("RGB", (pixels, pixels), tuple(colour))


def _paint(picture: Image.Image, colour: list[int], cover: Plane) -> None:
    red, green, blue = colour
    mask = Image.fromarray((cover * 255 + 0.5).astype(np.uint8))
    picture.paste((red, green, blue), mask=mask)
