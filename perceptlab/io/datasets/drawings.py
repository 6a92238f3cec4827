"""Generated faces, butterflies, cars and leaves: one drawing for each class of each kind.

Places and lengths are in a `Canvas`'s units, and tones run from 0 for black to 255 for white. Each
drawing takes its proportions from a random stream, so the order of the draws is part of the result.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageChops, ImageDraw

SIDE = 256  # pixels
BACKGROUND = 128

_BLACK = 0
_WHITE = 255
_LEFT_AND_RIGHT = (-1, 1)
_ANGLES = np.linspace(0, 2 * np.pi, 48)  # once around an oval
_ACROSS = np.linspace(-1, 1, 24)  # from one end of a curve to the other


class Canvas:
    """A grey picture with x and y from -1 to 1, and y downwards."""

    def __init__(self, background: int = BACKGROUND) -> None:
        self.image = Image.new("L", (SIDE, SIDE), background)
        self._draw = ImageDraw.Draw(self.image)

    def polygon(self, x: ArrayLike, y: ArrayLike, tone: float) -> None:
        self._draw.polygon(_to_pixels(x, y), fill=int(tone))

    def line(self, x: ArrayLike, y: ArrayLike, tone: float, width: float) -> None:
        pixels = max(round(width * SIDE / 2), 1)
        self._draw.line(_to_pixels(x, y), fill=int(tone), width=pixels, joint="curve")

    def oval(
        self, x: float, y: float, x_radius: float, y_radius: float, tone: float, tilt: float = 0
    ) -> None:
        ring = (x_radius * np.cos(_ANGLES) + 1j * y_radius * np.sin(_ANGLES)) * np.exp(1j * tilt)
        self.polygon(x + ring.real, y + ring.imag, tone)

    def disc(self, x: float, y: float, radius: float, tone: float) -> None:
        self.oval(x, y, radius, radius, tone)

    def paint_within(self, markings: "Canvas", outline: "Canvas") -> None:
        """Copy the `markings` to wherever the `outline` is white."""
        self.image.paste(markings.image, mask=outline.image)


def _to_pixels(x: ArrayLike, y: ArrayLike) -> list[float]:
    """Return the points as Pillow takes them: x0, y0, x1, y1, ..."""
    points = np.column_stack(np.broadcast_arrays(x, y))
    return list((points.ravel() + 1) * SIDE / 2)


def draw_face(random: Generator) -> Image.Image:
    canvas = Canvas()
    width = random.uniform(0.44, 0.6)
    height = random.uniform(0.62, 0.76)
    chin_taper = random.uniform(0.05, 0.35)
    skin = random.uniform(150, 235)
    hair = random.uniform(15, 95)

    hair_y = random.uniform(-0.2, -0.04)
    hair_width = width + random.uniform(0.03, 0.16)
    hair_height = random.uniform(0.62, 0.78)
    canvas.oval(0, hair_y, hair_width, hair_height, hair)

    canvas.polygon([-0.2, 0.2, 0.24, -0.24], [0.4, 0.4, 0.95, 0.95], skin - 30)  # the neck
    for side in _LEFT_AND_RIGHT:
        canvas.oval(side * width, 0.05, 0.07, 0.13, skin - 15)  # an ear
    taper = 1 - chin_taper * np.sin(_ANGLES).clip(0) ** 2
    canvas.polygon(width * np.cos(_ANGLES) * taper, 0.04 + height * np.sin(_ANGLES), skin)

    fringe_x = random.uniform(-0.12, 0.12)
    fringe_height = random.uniform(0.12, 0.3)
    fringe_tilt = random.uniform(-0.3, 0.3)
    canvas.oval(fringe_x, 0.1 - height, width * 0.8, fringe_height, hair, fringe_tilt)

    eye_x = random.uniform(0.17, 0.28)
    eye_y = random.uniform(-0.12, 0.03)
    _draw_eyes(canvas, eye_x, eye_y, hair, random)
    _draw_nose_and_mouth(canvas, eye_y, skin, random)
    return canvas.image


def _draw_eyes(canvas: Canvas, x: float, y: float, brow_tone: float, random: Generator) -> None:
    radius = random.uniform(0.08, 0.12)
    brow_lift = random.uniform(0.1, 0.17)
    brow_slant = random.uniform(-0.04, 0.04)
    brow_width = random.uniform(0.025, 0.06)
    brow_x = x + 1.2 * radius * _ACROSS
    brow_y = y - brow_lift + brow_slant * _ACROSS + 0.025 * _ACROSS**2
    for side in _LEFT_AND_RIGHT:
        canvas.oval(side * x, y, radius, radius * 0.55, tone=250)
        canvas.oval(side * x, y, radius * 0.48, radius * 0.52, tone=25)  # the iris
        canvas.line(side * brow_x, brow_y, brow_tone, brow_width)


def _draw_nose_and_mouth(canvas: Canvas, eye_y: float, skin: float, random: Generator) -> None:
    tip_y = eye_y + random.uniform(0.2, 0.31)
    nostril_x = random.uniform(0.06, 0.12)
    nose_x = [0.02, nostril_x, 0, -nostril_x]
    nose_y = [eye_y + 0.04, tip_y, tip_y + 0.03, tip_y]
    canvas.line(nose_x, nose_y, skin - 85, width=0.028)

    mouth_y = tip_y + random.uniform(0.14, 0.2)
    smile = random.uniform(-0.02, 0.07) * (0.5 - _ACROSS**2)
    mouth_x = random.uniform(0.12, 0.23) * _ACROSS
    lip_width = random.uniform(0.035, 0.07)
    canvas.line(mouth_x, mouth_y + smile, skin - 115, lip_width)


class _Wing(NamedTuple):
    """An oval with one end at the middle of the canvas."""

    angle: float  # in radians, clockwise from the x axis
    radius: float  # along that direction


def draw_butterfly(random: Generator) -> Image.Image:
    """Draw the right half, and mirror it."""
    dark = random.uniform(20, 70)
    light = random.uniform(185, 245)
    ground, ink = random.permutation([dark, light])
    forewing = _Wing(angle=random.uniform(-0.85, -0.45), radius=random.uniform(0.42, 0.5))
    hindwing = _Wing(angle=random.uniform(0.6, 1.1), radius=random.uniform(0.3, 0.4))

    outline = Canvas(_BLACK)
    markings = Canvas(int(ground))
    for wing in (forewing, hindwing):
        _draw_wing(outline, markings, wing, ground, ink, random)
    canvas = Canvas()
    canvas.paint_within(markings, outline)

    body_tone = 15
    body_radius = random.uniform(0.28, 0.38)
    canvas.oval(0, 0.04, 0.05, body_radius, body_tone)
    canvas.disc(0, -0.3, 0.06, body_tone)  # the head
    canvas.line([0.01, 0.06, 0.16], [-0.3, -0.52, -0.66], body_tone, width=0.02)  # an antenna
    return _mirror_right_half(canvas.image)


def _draw_wing(
    outline: Canvas, markings: Canvas, wing: _Wing, ground: float, ink: float, random: Generator
) -> None:
    angle, radius = wing
    x = radius * np.cos(angle)
    y = radius * np.sin(angle)
    breadth = random.uniform(0.2, 0.3)
    outline.oval(x, y, radius, breadth, _WHITE, angle)

    # A smaller oval on top of the ink leaves a border.
    markings.oval(x, y, radius, breadth, ink, angle)
    inner = random.uniform(0.72, 0.95)
    markings.oval(x * inner, y * inner, radius * inner, breadth * inner, ground, angle)

    n_spots = random.integers(1, 4)
    for _ in range(n_spots):
        reach = random.uniform(0.8, 1.6)
        spot_radius = random.uniform(0.04, 0.1)
        spot_x = x * reach + random.uniform(-0.1, 0.1)
        spot_y = y * reach + random.uniform(-0.1, 0.1)
        markings.disc(spot_x, spot_y, spot_radius, ink)

    n_veins = random.integers(0, 4)
    for turn in np.linspace(-0.35, 0.35, n_veins):
        markings.line([0, np.cos(angle + turn)], [0, np.sin(angle + turn)], ink, width=0.02)


def _mirror_right_half(image: Image.Image) -> Image.Image:
    left_half = Image.new("L", (SIDE, SIDE), _BLACK)
    left_half.paste(_WHITE, (0, 0, SIDE // 2, SIDE))
    mirrored = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    return ImageChops.composite(mirrored, image, left_half)


def draw_car(random: Generator) -> Image.Image:
    """Draw a car from the side, facing right."""
    canvas = Canvas()
    dark = random.uniform(35, 80)
    light = random.uniform(180, 240)
    paint = random.choice([dark, light])
    glass = 215 if paint < BACKGROUND else 55

    # The body runs from -end to end. The sill, the waist and the roof are heights.
    end = random.uniform(0.76, 0.92)
    sill = 0.27
    waist = random.uniform(-0.1, 0.02)
    roof = waist - random.uniform(0.2, 0.34)
    cabin_back = -end + random.uniform(0.02, 0.4)
    cabin_front = end - random.uniform(0.32, 0.55)
    roof_back = cabin_back + random.uniform(0.04, 0.24)
    roof_front = cabin_front - random.uniform(0.1, 0.27)
    bonnet = waist + random.uniform(0.02, 0.1)
    canvas.polygon(
        [-end, -end + 0.02, cabin_back, roof_back, roof_front, cabin_front, end - 0.06, end, end],
        [sill, waist + 0.02, waist, roof, roof, waist, bonnet, 0.15, sill],
        paint,
    )

    window_x = [cabin_back + 0.08, roof_back + 0.04, roof_front - 0.03, cabin_front - 0.08]
    window_y = [waist, roof + 0.05, roof + 0.05, waist]
    canvas.polygon(window_x, window_y, glass)
    n_pillars = random.integers(3, 5)  # The outer two are the cabin's ends.
    for pillar_x in np.linspace(roof_back, roof_front, n_pillars)[1:-1]:
        canvas.line(pillar_x, [roof + 0.02, waist], paint, width=0.05)
        canvas.line(pillar_x, [waist, sill - 0.04], glass, width=0.012)  # a door's edge

    stripe_y = waist + random.uniform(0.09, 0.16)
    stripe_width = random.uniform(0.005, 0.05)
    canvas.line([-end + 0.03, end - 0.1], stripe_y, glass, stripe_width)
    canvas.oval(end - 0.06, 0.13, 0.05, 0.035, _WHITE)  # the headlight
    _draw_wheels(canvas, end, sill, random)
    return canvas.image


def _draw_wheels(canvas: Canvas, body_end: float, y: float, random: Generator) -> None:
    axle_x = body_end - random.uniform(0.26, 0.38)
    tyre_radius = random.uniform(0.14, 0.21)
    hub_radius = tyre_radius * random.uniform(0.35, 0.65)
    for side in _LEFT_AND_RIGHT:
        canvas.disc(side * axle_x, y, tyre_radius, tone=10)
        canvas.disc(side * axle_x, y, hub_radius, tone=200)


def draw_leaf(random: Generator) -> Image.Image:
    """Draw a leaf with its tip upwards."""
    tone = random.uniform(25, 70)
    along = np.linspace(0, 1, 160)  # from the blade's base to its tip
    half_width = _blade_half_width(along, random)
    base_y = random.uniform(0.52, 0.7)
    y = base_y - (base_y + 0.88) * along
    outline = Canvas(_BLACK)
    outline.polygon(np.r_[half_width, -half_width[::-1]], np.r_[y, y[::-1]], _WHITE)

    markings = Canvas(int(tone))
    vein_rise = random.uniform(0.25, 0.9)
    n_veins = random.integers(3, 8)
    for vein_y in np.linspace(base_y - 0.1, -0.55, n_veins):
        ends_y = vein_y - vein_rise
        markings.line([-0.7, 0, 0.7], [ends_y, vein_y, ends_y], tone + 80, width=0.02)
    markings.line(0, [base_y, -0.8], tone + 95, width=0.03)  # the midrib

    canvas = Canvas()
    canvas.line(0, [base_y - 0.05, 0.92], tone, width=0.045)  # the stalk
    canvas.paint_within(markings, outline)
    return canvas.image


def _blade_half_width(along: NDArray[np.float64], random: Generator) -> NDArray[np.float64]:
    widest = random.uniform(0.24, 0.58)
    skew = random.uniform(0.55, 1.2)
    pointedness = random.uniform(0.7, 1.3)
    half_width: NDArray[np.float64] = widest * np.sin(np.pi * along**skew).clip(0) ** pointedness

    notch_depth = random.uniform(0, 0.5)
    n_notches = random.integers(1, 7)
    half_width *= 1 - notch_depth * np.abs(np.sin(np.pi * along * n_notches)) ** 3

    tooth_height = random.uniform(0, 0.12)
    n_teeth = random.integers(10, 22)
    half_width *= 1 + tooth_height * (along * n_teeth % 1)
    return half_width


DRAWINGS: dict[str, Callable[[Generator], Image.Image]] = {
    "faces": draw_face,
    "butterflies": draw_butterfly,
    "cars": draw_car,
    "leaves": draw_leaf,
}
