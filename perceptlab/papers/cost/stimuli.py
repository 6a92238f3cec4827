"""Flower patterns for the cost study. The geometry is ours: the paper's files were not to be had.

Every pattern is a smooth field, inked where it is highest. Choosing the threshold as a quantile
gives all patterns of an experiment the same patterned area.
"""

from functools import cache, partial
from importlib import resources
from pathlib import Path

import numpy as np
import skimage
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image

from perceptlab.io.images.decode import Depth, Plane, flatten, open_picture
from perceptlab.io.images.files import read_file
from perceptlab.papers.cost.settings import Disc, Foliage, Geometry, NectarGuides, Symmetry

_WAVES, _TRIES = 48, 30


@cache
def _polar(pixels: int) -> tuple[Plane, Plane]:
    """Each pixel's radius, with 1 at the picture's side, and its angle."""
    across = ((np.arange(pixels) + 0.5) * 2 / pixels - 1).astype(np.float32)
    return np.hypot(across, across[:, None]), np.arctan2(across[:, None], across)


@cache
def _ring(pixels: int, inner: float, outer: float) -> Plane:
    radius, _ = _polar(pixels)
    depth = np.minimum(outer - radius, radius - inner if inner else 1)
    return np.asarray((depth * pixels / 2 + 0.5).clip(0, 1))


def _ink(field: Plane, zone: Plane, share: float) -> Plane:
    """How much of each pixel is inked, when `share` of the zone is. Edges ramp over one pixel."""
    inside = field[zone > 0.5]
    place = min(round((1 - share) * inside.size), inside.size - 1)
    level = np.partition(inside, place)[place]
    down, across = np.gradient(field)
    slope = np.sqrt(down * down + across * across) + 1e-12
    return np.asarray(((field - level) / slope + 0.5).clip(0, 1) * zone)


def _paint(picture: Image.Image, colour: list[int], cover: Plane) -> Image.Image:
    mask = Image.fromarray((cover * 255 + 0.5).astype(np.uint8))
    picture.paste((colour[0], colour[1], colour[2]), mask=mask)
    return picture


def _plain(pixels: int, colour: list[int]) -> Image.Image:
    return Image.new("RGB", (pixels, pixels), tuple(colour))


def _on_disc(ink: Plane, geometry: Disc) -> Image.Image:
    pixels = len(ink)
    disc = _ring(pixels, 0, geometry.radius)
    flower = _paint(_plain(pixels, geometry.background), geometry.petal, disc)
    return _paint(flower, geometry.ink, ink)


def _wholeness(zone: tuple[float, float], period: float, share: float, phase: float) -> float:
    """1 if the zone's borders leave each ring and gap a third of its width, and less for slivers.

    A ring that starts just outside would still tint the border, so that counts as a sliver too.
    """
    radius, third = np.linspace(*zone, 1000), min(share, 1 - share) * period / 3
    field = np.cos(2 * np.pi / period * radius + phase)
    level = np.quantile(field, 1 - share, weights=radius, method="inverted_cdf")
    edges = (np.array([[1], [-1]]) * np.arccos(level) - phase) * period / (2 * np.pi)
    inwards = (edges - zone) * (1, -1) % period  # from each border to the next edge of either kind
    return float(min(inwards.min() / third, 3 * (period - inwards).min() / third, 1))


def nectar_guides(
    kind: str, place: str, pixels: int, geometry: NectarGuides, random: Generator
) -> Image.Image:
    radius, angle = _polar(pixels)
    # The central disc and the outer ring have the same area.
    outer, share = geometry.radius, geometry.zone_share
    zone = (0, outer * share**0.5) if place == "central" else (outer * (1 - share) ** 0.5, outer)
    finest, coarsest = geometry.stripe_period
    period = random.uniform(finest, coarsest)
    phases = random.uniform(0, 2 * np.pi, _TRIES)
    wholeness = partial(_wholeness, zone, period, geometry.ink_share)
    phase = phases[0] if kind == "radial" else max(phases, key=wholeness)
    # Spokes are as wide as rings halfway across the zone, so both have the same length of edge.
    spokes = max(round(np.pi * sum(zone) / period), 1)
    wave = spokes * angle if kind == "radial" else 2 * np.pi / period * radius
    field = np.cos(wave + phase)
    return _on_disc(_ink(field, _ring(pixels, *zone), geometry.ink_share), geometry)


def symmetry(
    axes: str, frequency: str, pixels: int, geometry: Symmetry, random: Generator
) -> Image.Image:
    middle = geometry.low_cycles if frequency == "low" else geometry.high_cycles
    cycles = middle * random.uniform(0.8, 1.2, _WAVES)
    waves = cycles * np.exp(1j * random.uniform(0, np.pi, _WAVES))
    turn = 2 * np.pi * (np.arange(pixels) + 0.5) / pixels
    down = np.outer(turn, waves.imag) + random.uniform(0, 2 * np.pi, _WAVES)
    across = np.outer(waves.real, turn)
    down, across = down.astype(np.float32), across.astype(np.float32)
    field = np.cos(down) @ np.cos(across) - np.sin(down) @ np.sin(across)
    # Adding mirror images keeps the spectrum, and leaves no seam along the axes.
    if axes != "random":
        field = field + field[:, ::-1]
    if axes == "4axis":
        field = field + field[::-1]
        field = field + field.T
    zone = _ring(pixels, 0, geometry.radius)
    return _on_disc(_ink(field, zone, geometry.ink_share), geometry)


@cache
def _leaves(photograph: str | None, plain: tuple[int, ...]) -> Image.Image:
    # Asking skimage.data for its file would cost more in imports than all the drawing does.
    path = Path(photograph or str(resources.files(skimage) / "data" / "grass.png")).expanduser()
    picture = flatten(open_picture(read_file(path), path, depth=Depth(None, None)))
    if photograph:
        return picture.convert("RGB")
    # The grey photograph takes the plain background's mean colour, so only its texture differs.
    shade: NDArray[np.float64] = np.asarray(picture) / np.asarray(picture).mean()
    return Image.fromarray((shade[..., None] * plain).clip(0, 255).round().astype(np.uint8))


def foliage(
    colour: str, ground: str, pixels: int, geometry: Foliage, random: Generator
) -> Image.Image:
    radius, angle = _polar(pixels)
    petals = int(random.integers(geometry.petals[0], geometry.petals[1] + 1))
    outline = 1 + random.uniform(geometry.petal_depth[0], geometry.petal_depth[1]) * np.cos(
        petals * angle + random.uniform(0, 2 * np.pi)
    )
    flower = _ink(-radius / outline, np.ones_like(radius), geometry.flower_share)
    petal = geometry.blue if colour == "blue" else geometry.red
    if ground == "plain":
        return _paint(_plain(pixels, geometry.plain), petal, flower)
    photograph = _leaves(geometry.photograph, tuple(geometry.plain))
    side = min(photograph.size) * geometry.photograph_share
    left, top = (random.uniform(0, length - side) for length in photograph.size)
    box = left, top, left + side, top + side
    cut = photograph.resize((pixels, pixels), Image.Resampling.BICUBIC, box, reducing_gap=2)
    return _paint(cut, petal, flower)


def draw(geometry: Geometry, condition: str, pixels: int, random: Generator) -> Image.Image:
    first, second = condition.split("_")
    match geometry:
        case NectarGuides():
            return nectar_guides(first, second, pixels, geometry, random)
        case Foliage():
            return foliage(first, second, pixels, geometry, random)
        case Symmetry():
            return symmetry(first, second, pixels, geometry, random)
