"""Figures for the basic-level control, the memory test and the power analysis."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from perceptlab.report import groups, style


def basic_level(subjects: pd.DataFrame, regression: pd.DataFrame) -> Figure:
    figure, (*rows, bottom) = style.bands(2.1, 2.1, 2.6)
    arms = dict(list(regression.groupby("arm", sort=False)))
    spread = groups.summary_row(bottom, arms, extra=1)[2]
    for number, (panel, (arm, table)) in enumerate(zip(rows, arms.items(), strict=True)):
        own, title = subjects[subjects["arm"] == arm], f"{arm.capitalize()} level"
        groups.scatter_row(
            panel, own, table, "object_accuracy", "face_accuracy", title, style.COLOURS[number]
        )
        spread.plot(table["group"], table["object_variance"], label=arm, **style.series(number))
    spread.set(
        xlabel=groups.GROUP,
        ylabel="Variance of object accuracy",
        xticks=table["group"],
        ylim=(0, None),
    )
    bottom.legend(*spread.get_legend_handles_labels(), loc="outside upper center", ncols=2)
    return figure


def memory(subjects: pd.DataFrame, regression: pd.DataFrame, reliability: pd.DataFrame) -> Figure:
    figure, (top, middle, bottom) = style.bands(2.1, 2.4, 2)
    groups.scatter_row(top, subjects, regression, "object_memory", "face_memory", "Memory tests")
    groups.summary_row(middle, {"memory": regression})
    axes, places = bottom.subplots(), np.arange(len(reliability))
    style.intervals(axes, places, reliability, "reliability", "", linestyle="")
    names = [f"{row.test}\n{style.shorten(row.category, 20)}" for row in reliability.itertuples()]
    axes.set_xticks(places, names)
    axes.axhline(0, color=style.GREY, linewidth=0.6)
    axes.set(
        ylabel="Split-half reliability",
        ylim=(reliability["low"].fillna(0).clip(-1, 0).min() - 0.05, 1),
        xlim=(-0.5, len(places) - 0.5),
    )
    return figure


def power(table: pd.DataFrame, target: float) -> Figure:
    titles = {
        "interaction": "Interaction above 0",
        "trend": "Trend in r above 0",
        "strict_order": "Groups in strict order",
    }
    parts = list(table.groupby(["rating_reliability", "test"], sort=False))
    figure, panels = style.panels(len(parts), len(titles), 2.6, sharex=True, sharey=True)
    for axes, ((reliability, test), part) in zip(panels, parts, strict=True):
        lines = {}
        for number, (design, own) in enumerate(part.groupby("design", sort=False)):
            lines[design] = axes.errorbar(
                own["n"], own["power"], own["monte_carlo_error"], **style.series(number)
            )
        axes.axhline(target, color=style.GREY, linestyle="--", linewidth=0.8)
        axes.set_xscale("log")
        axes.set_xticks(own["n"], own["n"], rotation=45)
        axes.minorticks_off()
        axes.set(title=f"{titles[test]}\nrating reliability {reliability:g}", ylim=(-0.02, 1.02))
        axes.set(xlabel="Participants", ylabel="Share of cohorts")
        axes.label_outer()
    figure.legend(lines.values(), lines, loc="outside upper center", ncols=4)
    return figure
