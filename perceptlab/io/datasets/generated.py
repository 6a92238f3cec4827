"""The data sets that need no network: each class's drawing in many poses, lights and noises."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image

from perceptlab.base.streams import stream
from perceptlab.io.datasets.drawings import BACKGROUND, DRAWINGS, SIDE
from perceptlab.io.images.fingerprint import fingerprint

# How much the pose varies. Set by nearest-class-mean accuracy alone, to lie near the real sets'.
_POSE = {"faces": 0.7, "butterflies": 3.2, "cars": 2.0, "leaves": 0.9}
_NOISE = 0.02


def _photograph(
    drawing: Image.Image, pose: float, size: int, random: Generator
) -> NDArray[np.float64]:
    angle, zoom, squeeze, right, down = (
        random.uniform(-1, 1, 5) * pose * [0.16, 0.06, 0.08, 0.035, 0.035]
    )
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    matrix = np.diag(np.exp([zoom + squeeze, zoom]) * 1.08) @ turn * SIDE / (2 * size)
    offset = SIDE * (0.5 + np.array([right, down])) - matrix @ [size, size]
    posed = drawing.transform(
        (2 * size, 2 * size),
        Image.Transform.AFFINE,
        np.column_stack([matrix, offset]).ravel().tolist(),
        Image.Resampling.BILINEAR,
        fillcolor=BACKGROUND,
    )
    across = np.linspace(-1, 1, size)
    light = random.uniform(0.85, 1.1) + np.add.outer(
        *np.outer(random.uniform(-0.12, 0.12, 2), across)
    )
    lit: NDArray[np.float64] = np.asarray(posed.reduce(2)) / 255 * light
    return (lit + random.normal(0, _NOISE, lit.shape)).clip(0, 1)


def generate(
    kind: str, seed: int, size: int, classes: int, images: int
) -> tuple[NDArray[np.uint16], dict[str, object]]:
    """A data set with `images` of each class, and its index."""
    pixels = np.empty((classes * images, size, size), np.uint16)
    entries: list[dict[str, str]] = []
    for number in range(1, classes + 1):
        label = f"generated_{number:03}"
        drawing = DRAWINGS[kind](stream(seed, kind, number))
        for shot in range(1, images + 1):
            random = stream(seed, kind, number, shot)
            picture = _photograph(drawing, _POSE[kind], size, random)
            pixels[len(entries)] = (picture * np.iinfo(np.uint16).max).round()
            marks = {"fingerprint": fingerprint(pixels[len(entries)]), "copy_of": ""}
            entries.append({"name": f"{label}_{shot:03}", "label": label, "split": "", **marks})
    return pixels, {"entries": entries, "unused": {}, "notes": []}
