"""One panel of curves for each category."""

import pandas as pd
from matplotlib.figure import Figure

from perceptlab.expertise.settings import Scoring
from perceptlab.report import style


def draw(curves: pd.DataFrame, scoring: Scoring) -> dict[str, Figure]:
    categories = list(curves.groupby("category", sort=False))
    figure, grid = style.panels(len(categories), 4, 2.5, sharey=True)
    for place, (axes, (name, part)) in enumerate(zip(grid, categories, strict=True)):
        own = part[part["score"] == (f"object_{scoring}" if place else "face_accuracy")]
        for number, (hidden, curve) in enumerate(own.groupby("hidden")):
            look, (epoch, mean, sd) = (
                style.series(number),
                (curve[c] for c in ("epoch", "mean", "sd")),
            )
            axes.plot(epoch, mean, markevery=0.2, label=f"{hidden} hidden units", **look)
            axes.fill_between(
                epoch, mean - sd, mean + sd, color=look["color"], alpha=0.2, linewidth=0
            )
        axes.set(
            title=style.shorten(name),
            xlabel=f"Epochs on {'objects' if place else 'faces'}",
            ylim=(0, 1.02),
        )
    grid[0].set_ylabel("Test accuracy")
    figure.legend(*grid[0].get_legend_handles_labels(), loc="outside upper center", ncols=6)
    return {"learning_curves": figure}
