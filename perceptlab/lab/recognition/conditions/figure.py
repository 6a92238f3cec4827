"""Accuracy under each condition, and what the condition takes from it."""

import pandas as pd
from matplotlib.figure import Figure

from perceptlab.io.datasets.settings import ORIGINAL
from perceptlab.plots import marks, style
from perceptlab.plots.names import label

_LOST = "Share of above-chance\naccuracy lost"


def draw(by_experience: pd.DataFrame, by_ability: pd.DataFrame) -> dict[str, Figure]:
    rows = (
        (by_experience, "epochs", "accuracy", "", "Accuracy"),
        (by_experience, "epochs", "drop", "drop_", "Drop from the original"),
        (by_experience, "epochs", "lost", "lost_", _LOST),
        (by_ability, "hidden", "lost", "lost_", _LOST),
    )
    categories, look = by_experience["category"].unique(), marks.looks(by_experience["condition"])
    figure = style.page(7.6)
    grid = figure.subplots(len(rows), len(categories), sharey="row", squeeze=False)
    for panels, (table, by, name, prefix, title) in zip(grid, rows, strict=True):
        shown = table if name == "accuracy" else table[table["condition"] != ORIGINAL]
        for axes, category in zip(panels, categories, strict=True):
            if len(own := shown[shown["category"] == category].dropna(subset=name)):
                marks.intervals(
                    axes, own, by, name, prefix, "condition", native_scale=True, capsize=0, **look
                )
                axes.set_xticks(own[by].unique())
            axes.axhline(0, color=style.GREY, linewidth=0.6, zorder=0)
            axes.set(xlabel="Epochs on objects" if by == "epochs" else "Hidden units", ylabel="")
        panels[0].set_ylabel(title)
    for axes, category in zip(grid[0], categories, strict=True):
        axes.set(title=label(category), ylim=(0, 1))
    marks.legend_above(figure, *grid[0])
    return {"conditions": figure}
