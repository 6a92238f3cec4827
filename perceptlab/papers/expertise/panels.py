"""Panels of face scores against object scores by level of experience, for several figures."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure

from perceptlab.plots import marks, style
from perceptlab.plots.names import label

Measure = Literal["r", "r2"]

SCATTER_HEIGHT = 2.1  # of a row of scatter plots, in inches
_MOST_VECTOR_DOTS = 500
_MOST_COLUMNS = 4
_TEST_NAMES = {"cfmt": "CFMT", "vet": "Object score"}


def _edge_labels(edges: Sequence[float]) -> list[str]:
    return [f"{edge:g}".replace("-", "\N{MINUS SIGN}") for edge in edges]


def _score_label(column: str) -> str:
    return _TEST_NAMES.get(column, column.replace("_", " ").capitalize())


def group_axis(axes: Axes, edges: Sequence[float]) -> None:
    """Label the x axis with each group's range of experience."""
    ends = _edge_labels(edges)
    between = [f"{low}\nto\n{high}" for low, high in pairwise(ends)]
    ranges = [f"<\n{ends[0]}", *between, f"≥\n{ends[-1]}"]
    axes.set_xticks(range(len(ranges)), ranges, size="x-small", linespacing=0.9)
    axes.set(xlabel="Experience (SDs)", xlim=(-0.5, len(edges) + 0.5))


def _scatter_group(
    axes: Axes, members: pd.DataFrame, fit: pd.Series, x: str, y: str, colour: str
) -> None:
    """One group's dots and, if its row of the regression table has one, its line."""
    sns.scatterplot(
        members,
        x=x,
        y=y,
        color=colour,
        ax=axes,
        s=9,
        linewidth=0,
        alpha=0.5,
        rasterized=len(members) > _MOST_VECTOR_DOTS,
    )
    if not fit["reason"]:
        across = np.linspace(members[x].min(), members[x].max())
        line = fit["face_mean"] + fit["slope"] * (across - fit["object_mean"])
        is_possible = (line >= 0) & (line <= 1)
        axes.plot(across, np.where(is_possible, line, np.nan), color="black")


def _fit_summary(fit: pd.Series) -> str:
    if not fit["reason"]:
        return f"R² = {fit['r2']:.2f}"
    return "too few" if "fewer" in fit["reason"] else "no variance"


def _scale_to_dots(axes: Axes, heights: pd.Series) -> None:
    """The dots alone set the scale, wherever the lines reach."""
    low = heights.min()
    high = heights.max()
    margin = max(high - low, 0.1) * 0.05
    axes.set_ylim(low - margin, high + margin)
    _, right = axes.get_xlim()
    axes.set_xlim(right=min(right, 1.02))


def scatter_row(
    panel: SubFigure,
    subjects: pd.DataFrame,
    regression: pd.DataFrame,
    edges: Sequence[float],
    title: str,
    x: str = "object_accuracy",
    y: str = "face_accuracy",
    colour: str = style.BLUE,
) -> None:
    """One scatter plot for each group, with its regression line."""
    row = panel.subplots(1, len(regression), sharex=True, sharey=True, squeeze=False)[0]
    ends = _edge_labels(edges)
    between = [f"{low} to {high}" for low, high in pairwise(ends)]
    ranges = [f"under {ends[0]}", *between, f"from {ends[-1]}"]
    for axes, (_, fit), group_range in zip(row, regression.iterrows(), ranges, strict=True):
        members = subjects[subjects["group"] == fit["group"]]
        _scatter_group(axes, members, fit, x, y, colour)
        axes.set_title(f"{group_range} SD\nn = {fit['n']}, {_fit_summary(fit)}", size="x-small")
        axes.set(xlabel="", ylabel="")
        axes.locator_params(axis="y", nbins=3)
        axes.locator_params(axis="x", nbins=2, steps=[1, 2, 5, 10], min_n_ticks=2)
    _scale_to_dots(row[0], subjects[y])
    row[0].set_ylabel(_score_label(y))
    panel.supxlabel(_score_label(x))
    panel.suptitle(f"{title}, by experience", x=0.005, ha="left", weight="bold")


def _by_level(
    axes: Axes,
    table: pd.DataFrame,
    measure: Measure,
    edges: Sequence[float] | None,
    dodge: float,
    legend: bool = True,
) -> None:
    """Each series' r or R² with its interval, by group or, with no `edges`, by epochs."""
    level_column = "group" if edges else "epochs"
    marks.intervals(axes, table, level_column, measure, hue="series", dodge=dodge, legend=legend)
    if measure == "r":
        axes.axhline(0, color=style.GREY, linewidth=0.6, zorder=0)
    if edges:
        group_axis(axes, edges)
    else:
        axes.set_xlabel("Epochs on objects")
    if measure == "r":
        axes.set(ylabel="r", ylim=(-1, 1))
    else:
        axes.set(ylabel="R²", ylim=(0, 1))


def population_band(axes: Axes, population: pd.DataFrame, measure: Measure) -> None:
    """The population's r or R² at each level, in the band that single cohorts fall in."""
    positions = np.arange(len(population))
    cohort_size = population["cohort"].iloc[0]
    axes.fill_between(
        positions,
        population[f"{measure}_band_low"],
        population[f"{measure}_band_high"],
        color="0.88",
        linewidth=0,
        zorder=0,
        label=f"cohorts of {cohort_size}",
    )
    axes.plot(positions, population[measure], color="black", zorder=1, label="population")


def _as_series(regressions: dict[str, pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(table.assign(series=name) for name, table in regressions.items())


def summary_row(
    panel: SubFigure, regressions: dict[str, pd.DataFrame], edges: Sequence[float], extra: int = 0
) -> list[Axes]:
    """Signed r and R² for some named regression tables. Returns those axes, and `extra` more."""
    row = list(panel.subplots(1, 2 + extra, squeeze=False)[0])
    series = _as_series(regressions)
    dodge = 0.16 * (len(regressions) - 1)
    _by_level(row[0], series, "r", edges, dodge, legend=len(regressions) > 1)
    _by_level(row[1], series, "r2", edges, dodge)
    return row


def cohort_label(has_participants: bool) -> str:
    """What a legend calls the run's cohort."""
    return "their networks" if has_participants else "this cohort"


def category_columns(
    regression: pd.DataFrame,
    population: pd.DataFrame,
    edges: Sequence[float] | None = None,
    participants: pd.DataFrame | None = None,
) -> tuple[Figure, dict[str, Axes]]:
    """R² above r, for each category. Returns the figure, and each category's axes of R².

    `participants` is a regression table like the cohort's, and may lack some categories.
    """
    categories = list(regression.groupby("category", sort=False))
    column_count = min(len(categories), _MOST_COLUMNS)
    band_count = math.ceil(len(categories) / column_count)
    figure = style.page(4.4 * band_count + 0.3)
    grid = figure.add_gridspec(2 * band_count, column_count)

    r2_axes_by_category = {}
    for number, (category, table) in enumerate(categories):
        regressions = {cohort_label(participants is not None): table}
        if participants is not None:
            participant_table = participants[participants["category"] == category]
            if len(participant_table):
                regressions["participants"] = participant_table
        series = _as_series(regressions)
        dodge = 0.2 * (len(regressions) - 1)
        category_population = population[population["category"] == category]

        band, column = divmod(number, column_count)
        r2_axes = figure.add_subplot(grid[2 * band, column])
        r_axes = figure.add_subplot(grid[2 * band + 1, column])
        _by_level(r2_axes, series, "r2", edges, dodge)
        population_band(r2_axes, category_population, "r2")
        _by_level(r_axes, series, "r", edges, dodge)
        population_band(r_axes, category_population, "r")

        r2_axes.set(title=label(category), xlabel="")
        for position, group_size in enumerate(table["n"]):
            r_axes.text(position, -0.95, group_size, ha="center", size="x-small", color=style.GREY)
        r2_axes_by_category[category] = r2_axes
    return figure, r2_axes_by_category
