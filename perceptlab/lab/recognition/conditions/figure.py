"""Accuracy under each condition, and what the condition takes from it."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from perceptlab.io.datasets.settings import ORIGINAL
from perceptlab.plots import marks, style
from perceptlab.plots.names import in_full, label

_LOST = "Share of above-chance\naccuracy lost"
_X_LABELS = {"epochs": "Epochs on objects", "hidden": "Hidden units"}


class _PanelRow(NamedTuple):
    """What a row of panels shows. It has a panel for each category."""

    table: pd.DataFrame
    x: str
    y: str
    interval_prefix: str
    y_label: str


def draw(by_experience: pd.DataFrame, by_ability: pd.DataFrame) -> dict[str, Figure]:
    rows = [
        _PanelRow(by_experience, "epochs", "accuracy", "", "Accuracy"),
        _PanelRow(_changed(by_experience), "epochs", "drop", "drop_", "Drop from the original"),
        _PanelRow(_changed(by_experience), "epochs", "lost", "lost_", _LOST),
        _PanelRow(_changed(by_ability), "hidden", "lost", "lost_", _LOST),
    ]
    categories = by_experience["category"].unique()
    conditions = by_experience["condition"].unique()

    figure = style.page(7.6)
    grid = figure.subplots(len(rows), len(categories), sharey="row", squeeze=False)
    for panels, row in zip(grid, rows, strict=True):
        for axes, category in zip(panels, categories, strict=True):
            _draw_panel(axes, row, category, conditions)
        panels[0].set_ylabel(row.y_label)
    for axes, category in zip(grid[0], categories, strict=True):
        axes.set(title=label(category), ylim=(0, 1))
    marks.legend_above(figure, *grid[0], name_of=in_full)
    return {"conditions": figure}


def _changed(table: pd.DataFrame) -> pd.DataFrame:
    return table[table["condition"] != ORIGINAL]


def _draw_panel(axes: Axes, row: _PanelRow, category: str, conditions: Sequence[str]) -> None:
    """`conditions` lists all those of the figure, so that each looks the same in every panel."""
    estimates = row.table[row.table["category"] == category].dropna(subset=row.y)
    if not estimates.empty:
        marks.intervals(
            axes,
            estimates,
            row.x,
            row.y,
            row.interval_prefix,
            hue="condition",
            native_scale=True,
            capsize=0,
            **marks.series_styles(conditions),
        )
        axes.set_xticks(estimates[row.x].unique())
    axes.axhline(0, color=style.GREY, linewidth=0.6, zorder=0)
    axes.set(xlabel=_X_LABELS[row.x], ylabel="")
