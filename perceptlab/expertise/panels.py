"""Panels of face scores against object scores by level of experience, for several figures."""

from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from perceptlab.report import marks, style

GROUP = "Experience group"


def scatter_row(
    panel: Any,
    subjects: pd.DataFrame,
    regression: pd.DataFrame,
    x: str,
    y: str,
    title: str,
    colour: str = style.BLUE,
) -> None:
    """One scatter plot for each group, with its regression line."""
    row = panel.subplots(1, len(regression), sharex=True, sharey=True, squeeze=False)[0]
    for axes, fit in zip(row, regression.itertuples(), strict=True):
        own = subjects[subjects["group"] == fit.group]
        dots = {"s": 9, "linewidths": 0, "alpha": 0.5, "rasterized": len(own) > 500}
        line = {
            "fit_reg": not fit.reason,
            "ci": None,
            "line_kws": {"color": "black", "linewidth": 1.2},
        }
        sns.regplot(own, x=x, y=y, color=colour, scatter_kws=dots, ax=axes, **line)
        axes.set(xlabel="", ylabel="")
        summary = f"R² = {fit.r2:.2f}"
        if fit.reason:
            summary = "too few" if "fewer" in fit.reason else "no variance"
        axes.set_title(f"Group {fit.group}, n = {fit.n}\n{summary}", size="small")
        axes.locator_params(nbins=3)
    # The dots alone set the scale.
    low, high = subjects[y].min(), subjects[y].max()
    row[0].set_ylim(low - (margin := max(high - low, 0.1) * 0.05), high + margin)
    names = {"cfmt": "CFMT", "vet": "VET"}
    row[0].set_ylabel(names.get(y, y.replace("_", " ").capitalize()))
    panel.supxlabel(names.get(x, x.replace("_", " ").capitalize()))
    panel.suptitle(title, x=0.005, ha="left", weight="bold")


def by_level(axes: Any, table: pd.DataFrame, name: str, by: str = "group", **look: Any) -> None:
    """r or R² at each level of experience, with its interval."""
    marks.intervals(axes, table, by, name, **look)
    if name == "r":
        axes.axhline(0, color=style.GREY, linewidth=0.6, zorder=0)
    axes.set(xlabel=GROUP if by == "group" else "Epochs on objects")
    axes.set(ylabel="r" if name == "r" else "R²", ylim=(-1 if name == "r" else 0, 1))


def behind(axes: Any, population: pd.DataFrame, name: str) -> None:
    """The population's r or R² at each level, in the band that single cohorts fall in."""
    places, size = np.arange(len(population)), population["cohort"].iloc[0]
    band = population[f"{name}_band_low"], population[f"{name}_band_high"]
    axes.fill_between(
        places, *band, color="0.88", linewidth=0, zorder=0, label=f"cohorts of {size}"
    )
    axes.plot(places, population[name], color="black", zorder=1, label="population")


def summary_row(panel: Any, tables: dict[str, pd.DataFrame], extra: int = 0) -> Any:
    """Signed r and R² for some regression tables. Returns the panels, and `extra` more."""
    row = panel.subplots(1, 2 + extra)
    joined = pd.concat(table.assign(series=label) for label, table in tables.items())
    for axes, name in zip(row, ("r", "r2"), strict=False):
        by_level(
            axes,
            joined,
            name,
            hue="series",
            dodge=0.16 * (len(tables) - 1),
            legend=len(tables) > 1 or name == "r2",
        )
    return row


def category_columns(
    regression: pd.DataFrame, population: pd.DataFrame, by: str, people: pd.DataFrame | None = None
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
            series = [table.assign(series="this cohort")]
            if people is not None and len(own := people[people["category"] == name]):
                series.append(own.assign(series="participants"))
            by_level(
                axes, pd.concat(series), measure, by, hue="series", dodge=0.2 * len(series[1:])
            )
            behind(axes, population[population["category"] == name], measure)
        tops[name].set(title=style.shorten(name), xlabel="")
        for place, count in enumerate(table["n"]):
            below.text(place, -0.95, count, ha="center", size="x-small", color=style.GREY)
    return figure, tops
