"""The data sets that need no network: each class's drawing in many poses, lights and noises."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image

from perceptlab.base.streams import stream
from perceptlab.io.datasets.drawings import BACKGROUND, DRAWINGS, SIDE
from perceptlab.io.datasets.index import Index
from perceptlab.io.images.fingerprint import fingerprint

# How much the pose varies. Set by nearest-class-mean accuracy alone, to lie near the real sets'.
_POSE_VARIATION = {"faces": 0.7, "butterflies": 3.2, "cars": 2.0, "leaves": 0.9}
# At a variation of 1: the largest angle, log zoom, log squeeze, and shifts right and down.
_POSE_LIMITS = (0.16, 0.06, 0.08, 0.035, 0.035)
_FIELD_OF_VIEW = 1.08  # in sides of the drawing
_OVERSAMPLE = 2  # A drawing is posed at this many times the final size, for smooth edges.
_BRIGHTNESS_RANGE = (0.85, 1.1)
_STEEPEST_LIGHT = 0.12  # The most that the light changes from the middle to an edge.
_NOISE_SD = 0.02


def generate(
    kind: str, seed: int, size: int, classes: int, images: int
) -> tuple[NDArray[np.uint16], Index]:
    """Return a data set with `images` of each class, as image x `size` x `size`, and its index."""
    pixels = np.empty((classes * images, size, size), np.uint16)
    entries: list[dict[str, str]] = []
    for class_number in range(1, classes + 1):
        label = f"generated_{class_number:03}"
        drawing = DRAWINGS[kind](stream(seed, kind, class_number))
        for shot in range(1, images + 1):
            random = stream(seed, kind, class_number, shot)
            photograph = _photograph(drawing, _POSE_VARIATION[kind], size, random)
            row = len(entries)
            pixels[row] = (photograph * np.iinfo(np.uint16).max).round()
            entries.append(
                {
                    "name": f"{label}_{shot:03}",
                    "label": label,
                    "split": "",
                    "fingerprint": fingerprint(pixels[row]),
                    "copy_of": "",
                }
            )
    return pixels, Index(entries=entries, unused={}, notes=[])


def _photograph(
    drawing: Image.Image, pose_variation: float, size: int, random: Generator
) -> NDArray[np.float64]:
    """Return the drawing in a random pose, light and noise, as `size` x `size` from 0 to 1."""
    posed = _random_pose(drawing, pose_variation, size, random)
    lit: NDArray[np.float64] = np.asarray(posed) / 255 * _random_light(size, random)
    noise = random.normal(0, _NOISE_SD, lit.shape)
    return (lit + noise).clip(0, 1)


def _random_pose(
    drawing: Image.Image, variation: float, size: int, random: Generator
) -> Image.Image:
    pose = random.uniform(-1, 1, len(_POSE_LIMITS)) * variation * _POSE_LIMITS
    angle, zoom, squeeze, right, down = pose
    side = _OVERSAMPLE * size

    # Pillow's affine map leads from a pixel of the result to its place in the drawing.
    rotation = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    scaling = np.diag(np.exp([zoom + squeeze, zoom]) * _FIELD_OF_VIEW)
    matrix = scaling @ rotation * SIDE / side
    centre_in_drawing = SIDE * (0.5 + np.array([right, down]))
    offset = centre_in_drawing - matrix @ [side / 2, side / 2]
    posed = drawing.transform(
        (side, side),
        Image.Transform.AFFINE,
        np.column_stack([matrix, offset]).ravel().tolist(),
        Image.Resampling.BILINEAR,
        fillcolor=BACKGROUND,
    )
    return posed.reduce(_OVERSAMPLE)


def _random_light(size: int, random: Generator) -> NDArray[np.float64]:
    """Return a gain for each pixel, which changes evenly across the picture."""
    brightness = random.uniform(*_BRIGHTNESS_RANGE)
    row_slope, column_slope = random.uniform(-_STEEPEST_LIGHT, _STEEPEST_LIGHT, 2)
    across = np.linspace(-1, 1, size)
    gradient: NDArray[np.float64] = np.add.outer(row_slope * across, column_slope * across)
    return brightness + gradient
