"""One panel of curves for each category."""

import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from perceptlab.models.expertise.settings import Scoring
from perceptlab.plots import marks, style
from perceptlab.plots.names import label


def draw(curves: pd.DataFrame, scoring: Scoring) -> dict[str, Figure]:
    """The faces come first among the categories of `curves`."""
    categories = curves["category"].unique()
    faces = categories[0]
    figure, panels = style.panels(len(categories), 4, 2.5, sharey=True)
    for axes, category in zip(panels, categories, strict=True):
        if category == faces:
            score = "face_accuracy"
            xlabel = "Epochs on faces"
        else:
            score = f"object_{scoring}"
            xlabel = "Epochs on objects"
        _draw_curves(axes, curves[(curves["category"] == category) & (curves["score"] == score)])
        axes.set(title=label(category), xlabel=xlabel, ylim=(0, 1.02))
    panels[0].set_ylabel("Test accuracy")
    marks.legend_above(figure, panels[0])
    return {"learning_curves": figure}


def _draw_curves(axes: Axes, curves: pd.DataFrame) -> None:
    """A line for each size of network, in a band of one SD."""
    curves = curves.assign(size=curves["hidden"].astype(str) + " hidden units")
    look = marks.series_styles(curves["size"])
    sns.lineplot(
        curves,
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
    for colour, (_, curve) in zip(look["palette"], curves.groupby("hidden"), strict=True):
        low = curve["mean"] - curve["sd"]
        high = curve["mean"] + curve["sd"]
        axes.fill_between(curve["epoch"], low, high, color=colour, alpha=0.2, linewidth=0)
