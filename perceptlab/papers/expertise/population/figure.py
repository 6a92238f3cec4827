"""The population's curves."""

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from perceptlab.plots import marks, style
from perceptlab.plots.names import in_full

_TITLES = {"moderation": "Experiment 1's abilities", "single_category": "Experiment 2's abilities"}


def draw(curve: pd.DataFrame) -> dict[str, Figure]:
    """A panel for each experiment, with each category's r and its interval over the epochs."""
    figure, panels = style.panels(2, 2, 3, sharey=True)
    look = marks.series_styles(curve["category"])
    colours = dict(zip(look["hue_order"], look["palette"], strict=True))
    experiments = curve.groupby("experiment", sort=False)
    for axes, (experiment, curves) in zip(panels, experiments, strict=True):
        sns.lineplot(
            curves,
            x="epochs",
            y="r",
            markevery=0.2,
            errorbar=None,
            ax=axes,
            hue="category",
            style="category",
            style_order=look["hue_order"],
            dashes=False,
            **look,
        )
        for category, band in curves.groupby("category", sort=False):
            axes.fill_between(
                band["epochs"],
                band["r_low"],
                band["r_high"],
                color=colours[category],
                alpha=0.2,
                linewidth=0,
            )
        axes.axhline(0, color=style.GREY, linewidth=0.6, zorder=0)
        axes.set(
            title=_TITLES[experiment],
            xlabel="Epochs on objects",
            ylabel="r of face and object scores",
        )
    marks.legend_above(figure, panels[0], name_of=in_full)
    return {"population": figure}
