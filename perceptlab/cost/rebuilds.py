"""Figures of pictures as the models rebuilt them, and of the features that they used."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from perceptlab.report import style
from perceptlab.report.style import MODEL_NAMES

_MOST_FEATURES = 4


class Examples:
    """A typical start's arrays for some pictures. `shown` maps each title to a stored name."""

    def __init__(self, files: list[Path], shown: dict[str, str]) -> None:
        self.titles, self._names = [style.shorten(title) for title in shown], list(shown.values())
        self._arrays: dict[str, NDArray[Any]] = {}
        for file in files:
            with np.load(file) as stored:
                self._arrays |= {
                    key: stored[key] for key in stored.files if key.partition(".")[0] in self._names
                }

    def __getitem__(self, part: str) -> list[NDArray[Any]]:
        return [self._arrays[f"{name}.{part}"] for name in self._names]


def sheet(
    axes: Any,
    columns: Sequence[Sequence[NDArray[Any]]],
    top: Sequence[str],
    side: Sequence[str],
    **look: Any,
) -> Any:
    """Tiles in a grid with white gaps, as one image, which draws far faster than one panel each."""
    tiles = np.array(columns, np.float32).swapaxes(0, 1)
    gap, colour = max(tiles.shape[2] // 14, 1), tiles.ndim == 5
    margins = [(0, 0), (0, 0), (gap, gap), (gap, gap), (0, 0)][: tiles.ndim]
    tiles = np.pad(tiles, margins, constant_values=1 if colour else np.nan).swapaxes(1, 2)
    rows, height, count, width = tiles.shape[:4]
    joined = tiles.reshape(rows * height, count * width, *tiles.shape[4:])
    picture = axes.imshow(joined, extent=(-0.5, count - 0.5, rows - 0.5, -0.5), **look)
    axes.set_xticks(np.linspace(-0.5, count - 0.5, 2 * len(top) + 1)[1::2], top)
    axes.set_yticks(range(len(side)), side)
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.set_frame_on(False)
    return picture


def reconstructions(examples: Examples) -> Figure:
    originals, errors = examples["original"], [examples[f"{model}.error"] for model in MODEL_NAMES]
    rebuilt = [
        [image + error for image, error in zip(originals, own, strict=True)] for own in errors
    ]
    names, reach = (
        [name.replace(" ", "\n") for name in MODEL_NAMES.values()],
        max(np.abs(errors).max(), 0.01),
    )
    figure = style.page(0.68 * len(originals) + 1)
    left, right = figure.subplots(1, 2, width_ratios=[5, 4])
    sheet(left, [originals, *rebuilt], ["Original", *names], examples.titles, vmin=0, vmax=1)
    picture = sheet(right, errors, names, [], cmap="RdBu_r", vmin=-reach, vmax=reach)
    figure.colorbar(picture, label="Rebuilt less original", shrink=0.8)
    return figure


def features(examples: Examples) -> Figure:
    models = ["ica", "febam", "pca"]
    count = min(max(1, *(own.shape[1] for own in examples["pca.features"])), _MOST_FEATURES)

    def tile(own: NDArray[Any], number: int) -> NDArray[Any]:
        feature = own[:, number] if number < own.shape[1] else np.full(len(own), np.nan)
        square = feature.reshape(math.isqrt(len(own)), -1) / max(np.abs(feature).max(), 1e-12)
        return np.kron(square, np.ones((10, 10)))

    figure = style.page(0.6 * len(examples.titles) + 0.8)
    for place, (axes, model) in enumerate(
        zip(figure.subplots(1, len(models)), models, strict=True)
    ):
        columns = [
            [tile(own, number) for own in examples[f"{model}.features"]] for number in range(count)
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
