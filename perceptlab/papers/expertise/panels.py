"""Panels of face scores against object scores by level of experience, for several figures."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from perceptlab.plots import marks, style
from perceptlab.plots.names import label


def _signed(edge: float) -> str:
    return f"{edge:g}".replace("-", "\N{MINUS SIGN}")


def group_axis(axes: Any, edges: Sequence[float]) -> None:
    ends = list(map(_signed, edges))
    ranges = [f"<\n{ends[0]}", *map("\nto\n".join, pairwise(ends)), f"≥\n{ends[-1]}"]
    axes.set_xticks(range(len(ranges)), ranges, size="x-small", linespacing=0.9)
    axes.set(xlabel="Experience (SDs)", xlim=(-0.5, len(edges) + 0.5))


def scatter_row(
    panel: Any,
    subjects: pd.DataFrame,
    regression: pd.DataFrame,
    edges: Sequence[float],
    x: str,
    y: str,
    title: str,
    colour: str = style.BLUE,
) -> None:
    """One scatter plot for each group, with its regression line."""
    row = panel.subplots(1, len(regression), sharex=True, sharey=True, squeeze=False)[0]
    ends = list(map(_signed, edges))
    ranges = [f"under {ends[0]}", *map(" to ".join, pairwise(ends)), f"from {ends[-1]}"]
    for axes, fit, reach in zip(row, regression.itertuples(), ranges, strict=True):
        own = subjects[subjects["group"] == fit.group]
        dots = {"s": 9, "linewidth": 0, "alpha": 0.5, "rasterized": len(own) > 500}
        sns.scatterplot(own, x=x, y=y, color=colour, ax=axes, **dots)
        summary = "too few" if "fewer" in fit.reason else "no variance"
        if not fit.reason:
            across = np.linspace(own[x].min(), own[x].max())
            line = fit.face_mean + fit.slope * (across - fit.object_mean)
            axes.plot(across, np.where((line >= 0) & (line <= 1), line, np.nan), color="black")
            summary = f"R² = {fit.r2:.2f}"
        axes.set_title(f"{reach} SD\nn = {fit.n}, {summary}", size="x-small")
        axes.set(xlabel="", ylabel="")
        axes.locator_params(axis="y", nbins=3)
        axes.locator_params(axis="x", nbins=2, steps=[1, 2, 5, 10], min_n_ticks=2)
    # The dots alone set the scale.
    low, high = subjects[y].min(), subjects[y].max()
    row[0].set_ylim(low - (margin := max(high - low, 0.1) * 0.05), high + margin)
    row[0].set_xlim(right=min(row[0].get_xlim()[1], 1.02))
    names = {"cfmt": "CFMT", "vet": "VET"}
    row[0].set_ylabel(names.get(y, y.replace("_", " ").capitalize()))
    panel.supxlabel(names.get(x, x.replace("_", " ").capitalize()))
    panel.suptitle(f"{title}, by experience", x=0.005, ha="left", weight="bold")


def by_level(
    axes: Any, table: pd.DataFrame, name: str, edges: Sequence[float] | None, **look: Any
) -> None:
    """r or R² with its interval in each group or, with no `edges`, at each number of epochs."""
    marks.intervals(axes, table, "group" if edges else "epochs", name, **look)
    if name == "r":
        axes.axhline(0, color=style.GREY, linewidth=0.6, zorder=0)
    axes.set_xlabel("Epochs on objects")
    if edges:
        group_axis(axes, edges)
    axes.set(ylabel="r" if name == "r" else "R²", ylim=(-1 if name == "r" else 0, 1))


def behind(axes: Any, population: pd.DataFrame, name: str) -> None:
    """The population's r or R² at each level, in the band that single cohorts fall in."""
    places, size = np.arange(len(population)), population["cohort"].iloc[0]
    band = population[f"{name}_band_low"], population[f"{name}_band_high"]
    axes.fill_between(
        places, *band, color="0.88", linewidth=0, zorder=0, label=f"cohorts of {size}"
    )
    axes.plot(places, population[name], color="black", zorder=1, label="population")


def summary_row(
    panel: Any, tables: dict[str, pd.DataFrame], edges: Sequence[float], extra: int = 0
) -> Any:
    """Signed r and R² for some regression tables. Returns the panels, and `extra` more."""
    row = panel.subplots(1, 2 + extra)
    joined = pd.concat(table.assign(series=name) for name, table in tables.items())
    for axes, name in zip(row, ("r", "r2"), strict=False):
        by_level(
            axes,
            joined,
            name,
            edges,
            hue="series",
            dodge=0.16 * (len(tables) - 1),
            legend=len(tables) > 1 or name == "r2",
        )
    return row


def category_columns(
    regression: pd.DataFrame,
    population: pd.DataFrame,
    edges: Sequence[float] | None = None,
    people: pd.DataFrame | None = None,
) -> tuple[Figure, dict[str, Any]]:
    """R² above r, for each category. Returns the R² panels."""
    categories = list(regression.groupby("category", sort=False))
    columns = min(len(categories), 4)
    bands = -(-len(categories) // columns)
    figure, tops = style.page(4.4 * bands + 0.3), {}
    grid = figure.add_gridspec(2 * bands, columns)
    for number, (name, table) in enumerate(categories):
        band, column = divmod(number, columns)
        tops[name], below = (figure.add_subplot(grid[2 * band + row, column]) for row in (0, 1))
        for axes, measure in ((tops[name], "r2"), (below, "r")):
            series = [table.assign(series="this cohort" if people is None else "their networks")]
            if people is not None and len(own := people[people["category"] == name]):
                series.append(own.assign(series="participants"))
            by_level(
                axes, pd.concat(series), measure, edges, hue="series", dodge=0.2 * len(series[1:])
            )
            behind(axes, population[population["category"] == name], measure)
        tops[name].set(title=label(name), xlabel="")
        for place, count in enumerate(table["n"]):
            below.text(place, -0.95, count, ha="center", size="x-small", color=style.GREY)
    return figure, tops
