"""One panel of curves for each category."""

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from perceptlab.models.expertise.settings import Scoring
from perceptlab.plots import marks, style
from perceptlab.plots.names import label


def draw(curves: pd.DataFrame, scoring: Scoring) -> dict[str, Figure]:
    categories = list(curves.groupby("category", sort=False))
    figure, grid = style.panels(len(categories), 4, 2.5, sharey=True)
    for place, (axes, (name, part)) in enumerate(zip(grid, categories, strict=True)):
        own = part[part["score"] == (f"object_{scoring}" if place else "face_accuracy")]
        own = own.assign(size=own["hidden"].astype(str) + " hidden units")
        look = marks.looks(own["size"])
        sns.lineplot(
            own,
            x="epoch",
            y="mean",
            hue="size",
            style="size",
            dashes=False,
            markevery=0.2,
            errorbar=None,
            ax=axes,
            **look,
        )
        for colour, (_, curve) in zip(look["palette"], own.groupby("hidden"), strict=True):
            band = curve["mean"] - curve["sd"], curve["mean"] + curve["sd"]
            axes.fill_between(curve["epoch"], *band, color=colour, alpha=0.2, linewidth=0)
        axes.set(
            title=label(name),
            xlabel=f"Epochs on {'objects' if place else 'faces'}",
            ylim=(0, 1.02),
        )
    grid[0].set_ylabel("Test accuracy")
    marks.legend_above(figure, grid[0])
    return {"learning_curves": figure}
