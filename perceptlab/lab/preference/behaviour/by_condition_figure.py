"""The responses in each condition, and the differences between conditions."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from perceptlab.plots import marks, style
from perceptlab.plots.names import label

_MOST_ROWS = 30
_AXIS_LABELS = {
    "choices": ("Share won against other conditions", "Difference in share, where they meet"),
    "ratings": ("Mean rating", "Difference in mean rating"),
}


def draw(by_condition: pd.DataFrame, contrasts: pd.DataFrame, behaviour: str) -> dict[str, Figure]:
    means = by_condition.head(_MOST_ROWS)
    differences = contrasts.dropna(subset="difference").head(_MOST_ROWS)
    figure = style.page(1.3 + 0.3 * max(len(means), len(differences)))
    left, right = figure.subplots(1, 2)

    _draw_rows(left, means, "mean", [label(name) for name in means["condition"]])
    left.plot(means["chance"], range(len(means)), "|", color=style.GREY, markersize=12)
    pairs = [f"{label(row.first)}\nless {label(row.second)}" for row in differences.itertuples()]
    _draw_rows(right, differences, "difference", pairs)
    right.axvline(0, color=style.GREY, linewidth=0.6, zorder=0)
    for axes, text in zip((left, right), _AXIS_LABELS[behaviour], strict=True):
        axes.set(xlabel=text, ylabel="")
    return {"by_condition": figure}


def _draw_rows(axes: Axes, table: pd.DataFrame, column: str, labels: list[str]) -> None:
    if table[column].notna().any():
        rows = table.assign(row=range(len(table)))
        marks.intervals(axes, rows, "row", column, "", across=True, linestyle="none")
    else:
        axes.text(0.5, 0.5, "Nothing to compare", ha="center", transform=axes.transAxes)
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(max(len(labels), 1) - 0.5, -0.5)
