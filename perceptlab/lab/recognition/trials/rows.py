"""A panel in which the networks, their inputs and people stand side by side in each row."""

import textwrap
from collections.abc import Callable

import pandas as pd
from matplotlib.axes import Axes

from perceptlab.plots import style

_PREDICTORS = {"networks": "networks", "front_end": "their inputs alone", "people": "people"}
_GAP = 0.22  # between predictors, in rows
_LABEL_WIDTH = 40


def height(count: int) -> float:
    """That of a panel with so many rows, in inches."""
    return 0.6 + 0.42 * count


def wrap(text: str) -> str:
    return textwrap.fill(text, _LABEL_WIDTH, max_lines=3, placeholder="…")


def draw(
    axes: Axes, table: pd.DataFrame, by: str, name: str, prefix: str, label: Callable[[str], str]
) -> None:
    """The column `name`, from <prefix>low to <prefix>high, in a row for each value of `by`."""
    row_names = pd.Index(table[by].unique())
    middle = (table["predictor"].nunique() - 1) / 2
    for number, (predictor, words) in enumerate(_PREDICTORS.items()):
        estimates = table[table["predictor"] == predictor]
        if estimates.empty:
            continue
        places = row_names.get_indexer(estimates[by]) + _GAP * (number - middle)
        colour = style.COLOURS[number]
        axes.hlines(places, estimates[f"{prefix}low"], estimates[f"{prefix}high"], color=colour)
        axes.plot(estimates[name], places, style.MARKERS[number], color=colour, label=words)
    axes.set_yticks(range(len(row_names)), [label(row_name) for row_name in row_names])
    axes.set_ylim(len(row_names) - 0.5, -0.5)


def mark(axes: Axes, values: pd.Series, label: str) -> None:
    """A grey tick in each row."""
    places = range(len(values))
    axes.plot(values, places, "|", color=style.GREY, markersize=18, label=label, zorder=0)
