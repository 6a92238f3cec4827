"""Lay small pictures out in a grid."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from numpy.typing import NDArray

from perceptlab.plots import style

Tile = NDArray[np.floating]  # height x width, and x 3 if it is in colour

_GAPS_PER_TILE = 14  # A tile is this many times as high as the margin around it.


def draw_sheet(
    axes: Axes,
    columns: Sequence[Sequence[Tile]],
    top_labels: Sequence[str],
    side_labels: Sequence[str],
    **imshow_options: Any,
) -> AxesImage:
    """Draw tiles with white gaps as one image, which is far faster than one panel for each."""
    tiles = _with_margins(_stack(columns))
    row_count, column_count, height, width = tiles.shape[:4]
    channels = tiles.shape[4:]
    joined = tiles.swapaxes(1, 2).reshape(row_count * height, column_count * width, *channels)

    # Each tile is one unit wide and high, and is centred on whole numbers.
    left = top = -0.5
    right = column_count - 0.5
    bottom = row_count - 0.5
    image = axes.imshow(
        joined, extent=(left, right, bottom, top), aspect=height / width, **imshow_options
    )

    # The top labels share the width equally, so one label can stand over several columns.
    edges_and_centres = np.linspace(left, right, 2 * len(top_labels) + 1)
    axes.set_xticks(edges_and_centres[1::2], top_labels)
    axes.set_yticks(range(len(side_labels)), side_labels)
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.set_frame_on(False)
    return image


def _stack(columns: Sequence[Sequence[Tile]]) -> NDArray[np.float32]:
    """The tiles at one size, as row x column x height x width, and x 3 in colour."""
    largest = np.max([tile.shape for column in columns for tile in column], axis=0)
    padded_columns = []
    for column in columns:
        padded_columns.append([_centre(tile, largest) for tile in column])
    return np.array(padded_columns).swapaxes(0, 1)


def _centre(tile: Tile, shape: NDArray[np.int64]) -> NDArray[np.float32]:
    room = shape - tile.shape
    before = room // 2
    margins = np.column_stack([before, room - before])
    return np.pad(tile.astype(np.float32), margins, constant_values=np.nan)


def _with_margins(tiles: NDArray[np.float32]) -> NDArray[np.float32]:
    gap = max(tiles.shape[2] // _GAPS_PER_TILE, 1)
    margins = [(0, 0), (0, 0), (gap, gap), (gap, gap)]
    in_colour = tiles.ndim == 5
    if in_colour:
        return np.pad(tiles, [*margins, (0, 0)], constant_values=1)
    return np.pad(tiles, margins, constant_values=np.nan)


def side_by_side(rows: list[list[Tile]], top: list[str], side: list[str]) -> Figure:
    """Rows of pictures, with labels along the top and the side."""
    figure = style.page(0.5 + 1.25 * max(len(rows), 1))
    axes = figure.subplots()
    if top:
        columns = list(zip(*rows, strict=True))
        draw_sheet(axes, columns, top, side, vmin=0, vmax=1)
    else:
        axes.set_axis_off()
    return figure
