"""Generated faces, butterflies, cars and leaves: one drawing for each class of each kind."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageChops, ImageDraw

SIDE = 256
BACKGROUND = 128


class Canvas:
    """A grey picture with x and y from -1 to 1, and y downwards."""

    def __init__(self, background: int = BACKGROUND) -> None:
        self.image = Image.new("L", (SIDE, SIDE), background)
        self.draw = ImageDraw.Draw(self.image)

    def _points(self, x: Any, y: Any) -> list[float]:
        return list((np.column_stack(np.broadcast_arrays(x, y)).ravel() + 1) * SIDE / 2)

    def shape(self, x: Any, y: Any, tone: float) -> None:
        self.draw.polygon(self._points(x, y), fill=int(tone))

    def line(self, x: Any, y: Any, tone: float, width: float) -> None:
        pixels = max(round(width * SIDE / 2), 1)
        self.draw.line(self._points(x, y), fill=int(tone), width=pixels, joint="curve")

    def oval(self, x: float, y: float, rx: float, ry: float, tone: float, tilt: float = 0) -> None:
        ring = (rx * np.cos(_TURN) + 1j * ry * np.sin(_TURN)) * np.exp(1j * tilt)
        self.shape(x + ring.real, y + ring.imag, tone)

    def paint_within(self, markings: "Canvas", outline: "Canvas") -> None:
        self.image.paste(markings.image, mask=outline.image)


_TURN = np.linspace(0, 2 * np.pi, 48)
_ACROSS = np.linspace(-1, 1, 24)


def face(random: Generator) -> Image.Image:
    canvas, between = Canvas(), random.uniform
    width, height, chin = between(0.44, 0.6), between(0.62, 0.76), between(0.05, 0.35)
    skin, hair = between(150, 235), between(15, 95)
    canvas.oval(0, between(-0.2, -0.04), width + between(0.03, 0.16), between(0.62, 0.78), hair)
    canvas.shape([-0.2, 0.2, 0.24, -0.24], [0.4, 0.4, 0.95, 0.95], skin - 30)
    for side in (-1, 1):
        canvas.oval(side * width, 0.05, 0.07, 0.13, skin - 15)
    taper = 1 - chin * np.sin(_TURN).clip(0) ** 2
    canvas.shape(width * np.cos(_TURN) * taper, 0.04 + height * np.sin(_TURN), skin)
    canvas.oval(
        between(-0.12, 0.12),
        0.1 - height,
        width * 0.8,
        between(0.12, 0.3),
        hair,
        between(-0.3, 0.3),
    )

    apart, level, eye = between(0.17, 0.28), between(-0.12, 0.03), between(0.08, 0.12)
    brow, slant, thick = between(0.1, 0.17), between(-0.04, 0.04), between(0.025, 0.06)
    for side in (-1, 1):
        canvas.oval(side * apart, level, eye, eye * 0.55, 250)
        canvas.oval(side * apart, level, eye * 0.48, eye * 0.52, 25)
        arch = level - brow + slant * _ACROSS + 0.025 * _ACROSS**2
        canvas.line(side * (apart + 1.2 * eye * _ACROSS), arch, hair, thick)
    tip, nose = level + between(0.2, 0.31), between(0.06, 0.12)
    canvas.line([0.02, nose, 0, -nose], [level + 0.04, tip, tip + 0.03, tip], skin - 85, 0.028)
    lips = tip + between(0.14, 0.2) + between(-0.02, 0.07) * (0.5 - _ACROSS**2)
    canvas.line(between(0.12, 0.23) * _ACROSS, lips, skin - 115, between(0.035, 0.07))
    return canvas.image


def butterfly(random: Generator) -> Image.Image:
    canvas, outline, between = Canvas(), Canvas(0), random.uniform
    tone, ink = random.permutation([between(20, 70), between(185, 245)])
    markings = Canvas(int(tone))
    for lift, length in (
        (between(-0.85, -0.45), between(0.42, 0.5)),
        (between(0.6, 1.1), between(0.3, 0.4)),
    ):
        x, y, breadth = length * np.cos(lift), length * np.sin(lift), between(0.2, 0.3)
        outline.oval(x, y, length, breadth, 255, lift)
        markings.oval(x, y, length, breadth, ink, lift)
        inner = between(0.72, 0.95)
        markings.oval(x * inner, y * inner, length * inner, breadth * inner, tone, lift)
        for _ in range(random.integers(1, 4)):
            reach, radius = between(0.8, 1.6), between(0.04, 0.1)
            markings.oval(
                x * reach + between(-0.1, 0.1), y * reach + between(-0.1, 0.1), radius, radius, ink
            )
        for turn in np.linspace(-0.35, 0.35, random.integers(0, 4)):
            markings.line([0, np.cos(lift + turn)], [0, np.sin(lift + turn)], ink, 0.02)
    canvas.paint_within(markings, outline)
    canvas.oval(0, 0.04, 0.05, between(0.28, 0.38), 15)
    canvas.oval(0, -0.3, 0.06, 0.06, 15)
    canvas.line([0.01, 0.06, 0.16], [-0.3, -0.52, -0.66], 15, 0.02)
    left = Image.new("L", (SIDE, SIDE), 0)
    left.paste(255, (0, 0, SIDE // 2, SIDE))
    return ImageChops.composite(
        canvas.image.transpose(Image.Transpose.FLIP_LEFT_RIGHT), canvas.image, left
    )


def car(random: Generator) -> Image.Image:
    canvas, between = Canvas(), random.uniform
    paint = random.choice([between(35, 80), between(180, 240)])
    glass = 215 if paint < BACKGROUND else 55
    end, sill, waist = between(0.76, 0.92), 0.27, between(-0.1, 0.02)
    roof = waist - between(0.2, 0.34)
    back, front = -end + between(0.02, 0.4), end - between(0.32, 0.55)
    top_back, top_front = back + between(0.04, 0.24), front - between(0.1, 0.27)
    canvas.shape(
        [-end, -end + 0.02, back, top_back, top_front, front, end - 0.06, end, end],
        [sill, waist + 0.02, waist, roof, roof, waist, waist + between(0.02, 0.1), 0.15, sill],
        paint,
    )
    pane = [back + 0.08, top_back + 0.04, top_front - 0.03, front - 0.08]
    canvas.shape(pane, [waist, roof + 0.05, roof + 0.05, waist], glass)
    for pillar in np.linspace(top_back, top_front, random.integers(3, 5))[1:-1]:
        canvas.line(pillar, [roof + 0.02, waist], paint, 0.05)
        canvas.line(pillar, [waist, sill - 0.04], glass, 0.012)
    canvas.line([-end + 0.03, end - 0.1], waist + between(0.09, 0.16), glass, between(0.005, 0.05))
    canvas.oval(end - 0.06, 0.13, 0.05, 0.035, 255)
    axle, tyre, hub = end - between(0.26, 0.38), between(0.14, 0.21), between(0.35, 0.65)
    for side in (-1, 1):
        canvas.oval(side * axle, sill, tyre, tyre, 10)
        canvas.oval(side * axle, sill, tyre * hub, tyre * hub, 200)
    return canvas.image


def leaf(random: Generator) -> Image.Image:
    canvas, outline, between = Canvas(), Canvas(0), random.uniform
    tone = between(25, 70)
    along = np.linspace(0, 1, 160)
    half = between(0.24, 0.58) * np.sin(np.pi * along ** between(0.55, 1.2)).clip(0) ** between(
        0.7, 1.3
    )
    half *= 1 - between(0, 0.5) * np.abs(np.sin(np.pi * along * random.integers(1, 7))) ** 3
    half *= 1 + between(0, 0.12) * (along * random.integers(10, 22) % 1)
    base = between(0.52, 0.7)
    y = base - (base + 0.88) * along
    outline.shape(np.r_[half, -half[::-1]], np.r_[y, y[::-1]], 255)
    markings, rise = Canvas(int(tone)), between(0.25, 0.9)
    for start in np.linspace(base - 0.1, -0.55, random.integers(3, 8)):
        markings.line([-0.7, 0, 0.7], [start - rise, start, start - rise], tone + 80, 0.02)
    markings.line(0, [base, -0.8], tone + 95, 0.03)
    canvas.line(0, [base - 0.05, 0.92], tone, 0.045)
    canvas.paint_within(markings, outline)
    return canvas.image


DRAWINGS: dict[str, Callable[[Generator], Image.Image]] = {
    "faces": face,
    "butterflies": butterfly,
    "cars": car,
    "leaves": leaf,
}
