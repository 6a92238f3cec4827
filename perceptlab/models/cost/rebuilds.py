"""Figures of pictures as the models rebuilt them, and of the features that they used."""

import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from perceptlab.io import arrays
from perceptlab.plots import style
from perceptlab.plots.names import MODEL_NAMES, shorten

_MOST_FEATURES = 4


class Examples:
    """A typical start's arrays for some pictures. `shown` has each one's title and stored name."""

    def __init__(self, files: list[Path], shown: Iterable[tuple[str, str]]) -> None:
        titles, names = list(zip(*shown, strict=True)) or ((), ())
        found = dict(own for file in files for own in arrays.load(file, names.__contains__))
        self.titles, self._found = list(map(shorten, titles)), [found[n] for n in names]

    def __getitem__(self, part: str) -> list[NDArray[Any]]:
        if part.endswith("features"):
            return [own[part] for own in self._found]
        # Only the part that a mask leaves, so that a small object is not lost in its tile.
        inside = (np.isfinite(own["seen"]) for own in self._found)
        boxes = (np.ix_(own.any(axis=1), own.any(axis=0)) for own in inside)
        return [own[part][box] for own, box in zip(self._found, boxes, strict=True)]


def _centred(tile: NDArray[Any], shape: NDArray[Any]) -> NDArray[np.float32]:
    room = shape - tile.shape
    margins = np.c_[room // 2, room - room // 2]
    return np.pad(tile.astype(np.float32), margins, constant_values=np.nan)


def sheet(
    axes: Any,
    columns: Sequence[Sequence[NDArray[Any]]],
    top: Sequence[str],
    side: Sequence[str],
    **look: Any,
) -> Any:
    """Tiles in a grid with white gaps, as one image, which draws far faster than one panel each."""
    shape = np.max([tile.shape for own in columns for tile in own], axis=0)
    tiles = np.array([[_centred(tile, shape) for tile in own] for own in columns]).swapaxes(0, 1)
    gap, colour = max(tiles.shape[2] // 14, 1), tiles.ndim == 5
    margins = [(0, 0), (0, 0), (gap, gap), (gap, gap), (0, 0)][: tiles.ndim]
    tiles = np.pad(tiles, margins, constant_values=1 if colour else np.nan).swapaxes(1, 2)
    rows, height, count, width = tiles.shape[:4]
    joined = tiles.reshape(rows * height, count * width, *tiles.shape[4:])
    extent = -0.5, count - 0.5, rows - 0.5, -0.5
    picture = axes.imshow(joined, extent=extent, aspect=height / width, **look)
    axes.set_xticks(np.linspace(-0.5, count - 0.5, 2 * len(top) + 1)[1::2], top)
    axes.set_yticks(range(len(side)), side)
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.set_frame_on(False)
    return picture


def side_by_side(rows: list[list[Any]], top: list[str], side: list[str]) -> Figure:
    figure = style.page(0.5 + 1.25 * max(len(rows), 1))
    axes = figure.subplots()
    if top:
        sheet(axes, list(zip(*rows, strict=True)), top, side, vmin=0, vmax=1)
    else:
        axes.set_axis_off()
    return figure


def reconstructions(examples: Examples) -> Figure:
    originals, errors = examples["seen"], [examples[f"{model}_error"] for model in MODEL_NAMES]
    errors = [[e + 0 * image for e, image in zip(own, originals, strict=True)] for own in errors]
    rebuilt = [
        [image + error for image, error in zip(originals, own, strict=True)] for own in errors
    ]
    names, reach = (
        [name.replace(" ", "\n") for name in MODEL_NAMES.values()],
        max(0.01, *(np.nanmax(np.abs(error)) for own in errors for error in own)),
    )
    figure = style.page(0.68 * len(originals) + 1)
    left, right = figure.subplots(1, 2, width_ratios=[5, 4])
    sheet(left, [originals, *rebuilt], ["Original", *names], examples.titles, vmin=0, vmax=1)
    picture = sheet(right, errors, names, [], cmap="RdBu_r", vmin=-reach, vmax=reach)
    figure.colorbar(picture, label="Rebuilt less original", shrink=0.8)
    return figure


def features(examples: Examples) -> Figure:
    models = ["ica", "febam", "pca"]
    count = min(max(1, *(own.shape[1] for own in examples["pca_features"])), _MOST_FEATURES)

    def tile(own: NDArray[Any], number: int) -> NDArray[Any]:
        feature = own[:, number] if number < own.shape[1] else np.full(len(own), np.nan)
        square = feature.reshape(math.isqrt(len(own)), -1) / max(np.abs(feature).max(), 1e-12)
        return np.kron(square, np.ones((10, 10)))

    figure = style.page(0.6 * len(examples.titles) + 0.8)
    for place, (axes, model) in enumerate(
        zip(figure.subplots(1, len(models)), models, strict=True)
    ):
        columns = [
            [tile(own, number) for own in examples[f"{model}_features"]] for number in range(count)
        ]
        picture = sheet(
            axes,
            columns,
            [MODEL_NAMES[model]],
            [] if place else examples.titles,
            cmap="RdBu_r",
            vmin=-1,
            vmax=1,
        )
    figure.colorbar(picture, label="Weight, scaled to its largest", shrink=0.8)
    return figure
