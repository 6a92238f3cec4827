"""Figures of pictures as the models rebuilt them, and of the features that they used."""

import math
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from perceptlab.io import arrays
from perceptlab.plots import style
from perceptlab.plots.names import MODEL_NAMES, shorten
from perceptlab.plots.sheets import Tile, draw_sheet

_MODELS_WITH_FEATURES = ("ica", "febam", "pca")
_MOST_FEATURES = 4
_FEATURE_ZOOM = 10  # Each weight becomes a square with this side.
_LEAST_ERROR_RANGE = 0.01  # Otherwise the rounding in a perfect rebuild would fill the colour bar.


class Examples:
    """A typical start's arrays for some pictures. `shown` has each one's title and stored name."""

    def __init__(self, files: list[Path], shown: Iterable[tuple[str, str]]) -> None:
        self.titles: list[str] = []
        names = []
        for title, name in shown:
            self.titles.append(shorten(title))
            names.append(name)

        stored: dict[str, dict[str, Tile]] = {}
        for file in files:
            stored.update(arrays.load(file, lambda name: name in names))
        self._pictures = [stored[name] for name in names]

    def __getitem__(self, part: str) -> list[Tile]:
        """Each picture's array of this name, such as `seen`, `ica_error` or `pca_features`."""
        if part.endswith("features"):
            return [picture[part] for picture in self._pictures]
        return [_crop_to_object(picture[part], picture["seen"]) for picture in self._pictures]


def reconstructions(examples: Examples) -> Figure:
    """Each picture beside every model's rebuild of it, and the errors of those."""
    originals = examples["seen"]
    rebuilt_columns = []
    error_columns = []
    largest_error = _LEAST_ERROR_RANGE
    for model in MODEL_NAMES:
        rebuilt = []
        errors = []
        for original, stored_error in zip(originals, examples[f"{model}_error"], strict=True):
            # The sum takes the original's precision, and its NaN outside the object.
            error = stored_error + 0 * original
            errors.append(error)
            rebuilt.append(original + error)
            largest_error = max(largest_error, np.nanmax(np.abs(error)))
        rebuilt_columns.append(rebuilt)
        error_columns.append(errors)

    names = [name.replace(" ", "\n") for name in MODEL_NAMES.values()]
    figure = style.page(0.68 * len(originals) + 1)
    left, right = figure.subplots(1, 2, width_ratios=[5, 4])
    draw_sheet(
        left, [originals, *rebuilt_columns], ["Original", *names], examples.titles, vmin=0, vmax=1
    )
    error_sheet = draw_sheet(
        right, error_columns, names, [], cmap="RdBu_r", vmin=-largest_error, vmax=largest_error
    )
    figure.colorbar(error_sheet, label="Rebuilt less original", shrink=0.8)
    return figure


def features(examples: Examples) -> Figure:
    """The first few features that each model learnt from each picture."""
    most_learnt = max(learnt.shape[1] for learnt in examples["pca_features"])
    column_count = min(max(most_learnt, 1), _MOST_FEATURES)

    figure = style.page(0.6 * len(examples.titles) + 0.8)
    panels = figure.subplots(1, len(_MODELS_WITH_FEATURES))
    for axes, model in zip(panels, _MODELS_WITH_FEATURES, strict=True):
        by_picture = examples[f"{model}_features"]
        columns = []
        for number in range(column_count):
            columns.append([_feature_tile(learnt, number) for learnt in by_picture])
        side_labels = examples.titles if axes is panels[0] else []
        sheet = draw_sheet(
            axes, columns, [MODEL_NAMES[model]], side_labels, cmap="RdBu_r", vmin=-1, vmax=1
        )
    figure.colorbar(sheet, label="Weight, scaled to its largest", shrink=0.8)
    return figure


def _crop_to_object(plane: Tile, seen: Tile) -> Tile:
    """Only the part that a mask leaves, so that a small object is not lost in its tile."""
    inside = np.isfinite(seen)
    return plane[np.ix_(inside.any(axis=1), inside.any(axis=0))]


def _feature_tile(learnt: Tile, number: int) -> Tile:
    """One column of `learnt` (pixel of a patch x feature) as a square; blank if there is none."""
    pixels, feature_count = learnt.shape
    weights = learnt[:, number] if number < feature_count else np.full(pixels, np.nan)
    largest_weight = max(np.abs(weights).max(), 1e-12)
    square = weights.reshape(math.isqrt(pixels), -1) / largest_weight
    return np.kron(square, np.ones((_FEATURE_ZOOM, _FEATURE_ZOOM)))
