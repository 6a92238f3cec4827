"""Moderation in the memory tests, and their reliability."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from perceptlab.papers.expertise import panels
from perceptlab.plots import marks, style
from perceptlab.plots.names import label


def draw(
    subjects: pd.DataFrame, regression: pd.DataFrame, reliability: pd.DataFrame, edges: list[float]
) -> dict[str, Figure]:
    figure, (top, middle, bottom) = style.bands(2.1, 2.4, 2)
    panels.scatter_row(
        top, subjects, regression, edges, "object_memory", "face_memory", "Memory tests"
    )
    panels.summary_row(middle, {"memory": regression}, edges)[1].get_legend().remove()
    axes, places = bottom.subplots(), np.arange(len(reliability))
    marks.intervals(
        axes, reliability.assign(place=places), "place", "reliability", "", linestyle="none"
    )
    names = [f"{row.test}\n{label(row.category)}" for row in reliability.itertuples()]
    axes.set_xticks(places, names)
    axes.axhline(0, color=style.GREY, linewidth=0.6)
    axes.set(
        ylabel="Split-half reliability",
        ylim=(reliability["low"].fillna(0).clip(-1, 0).min() - 0.05, 1),
        xlabel="",
    )
    return {"memory": figure}
