"""Accuracy under each condition, and what the condition takes from it."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from perceptlab.io.datasets.settings import ORIGINAL
from perceptlab.lab.recognition.conditions.tasks import MEMORY, NAMING, task_of
from perceptlab.plots import marks, style
from perceptlab.plots.names import in_full, label

_LOST = "Share of above-chance\naccuracy lost"
_X_LABELS = {"epochs": "Epochs on objects", "hidden": "Hidden units"}
_TASK_TITLES = {NAMING: "naming", MEMORY: "memory test"}


class _PanelRow(NamedTuple):
    """What a row of panels shows. It has a panel for each category and task."""

    table: pd.DataFrame
    x: str
    y: str
    interval_prefix: str
    y_label: str


def draw(by_experience: pd.DataFrame, by_ability: pd.DataFrame) -> dict[str, Figure]:
    rows = [
        _PanelRow(by_experience, "epochs", "accuracy", "", "Accuracy"),
        _PanelRow(_changed(by_experience), "epochs", "drop", "drop_", "Drop from its baseline"),
        _PanelRow(_changed(by_experience), "epochs", "lost", "lost_", _LOST),
        _PanelRow(_changed(by_ability), "hidden", "lost", "lost_", _LOST),
    ]
    columns = _columns(by_experience)
    conditions = by_experience["condition"].unique()

    figure = style.page(7.6)
    grid = figure.subplots(len(rows), len(columns), sharey="row", squeeze=False)
    for panels, row in zip(grid, rows, strict=True):
        for axes, (category, task) in zip(panels, columns, strict=True):
            _draw_panel(axes, row, _select(row.table, category, task), conditions)
        panels[0].set_ylabel(row.y_label)
    for axes, (category, task) in zip(grid[0], columns, strict=True):
        _draw_baselines(axes, _select(by_experience, category, task), conditions)
        axes.set(title=f"{label(category)}\n{_TASK_TITLES[task]}", ylim=(0, 1))
    marks.legend_above(figure, *grid[0], name_of=in_full)
    return {"conditions": figure}


def _select(table: pd.DataFrame, category: str, task: str) -> pd.DataFrame:
    return table[(table["category"] == category) & (table["test"].map(task_of) == task)]


def _columns(table: pd.DataFrame) -> list[tuple[str, str]]:
    """Each category with each task that it has. Tasks differ in chance, so share no panel."""
    possible = product(table["category"].unique(), _TASK_TITLES)
    return [column for column in possible if not _select(table, *column).empty]


def _draw_baselines(axes: Axes, scores: pd.DataFrame, conditions: Sequence[str]) -> None:
    """Draw each condition's baseline in its colour, unless that is the line for the original."""
    colours = dict(zip(conditions, marks.series_styles(conditions)["palette"], strict=True))
    original = scores.loc[scores["condition"] == ORIGINAL, "accuracy"]
    for condition, rows in _changed(scores).groupby("condition", sort=False):
        if len(rows) == len(original) and np.allclose(rows["original"], original):
            continue
        axes.plot(
            rows["epochs"],
            rows["original"],
            color=colours[condition],
            label=f"baseline of {in_full(condition)}",
            linestyle="--",
            linewidth=1,
            marker="_",  # A line needs two points, and there may be just one.
        )


def _changed(table: pd.DataFrame) -> pd.DataFrame:
    return table[table["condition"] != ORIGINAL]


def _draw_panel(
    axes: Axes, row: _PanelRow, scores: pd.DataFrame, conditions: Sequence[str]
) -> None:
    """`conditions` lists all those of the figure, so that each looks the same in every panel."""
    estimates = scores.dropna(subset=row.y)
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
