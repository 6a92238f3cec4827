"""Moderation in the memory tests, and their reliability."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from perceptlab.papers.expertise import panels
from perceptlab.plots import marks, style
from perceptlab.plots.names import label


def _draw_reliability(axes: Axes, reliability: pd.DataFrame) -> None:
    positions = np.arange(len(reliability))
    marks.intervals(
        axes, reliability.assign(place=positions), "place", "reliability", "", linestyle="none"
    )
    names = [f"{row.test}\n{label(row.category)}" for row in reliability.itertuples()]
    axes.set_xticks(positions, names)
    axes.axhline(0, color=style.GREY, linewidth=0.6)
    lowest = reliability["low"].fillna(0).clip(-1, 0).min()
    axes.set(ylabel="Split-half reliability", ylim=(lowest - 0.05, 1), xlabel="")


def draw(
    subjects: pd.DataFrame, regression: pd.DataFrame, reliability: pd.DataFrame, edges: list[float]
) -> dict[str, Figure]:
    """Each group's scatter plot, above their r and R², above each test's reliability."""
    figure, (top, middle, bottom) = style.bands(panels.SCATTER_HEIGHT, 2.4, 2)
    panels.scatter_row(
        top, subjects, regression, edges, "Memory tests", x="object_memory", y="face_memory"
    )
    _, r2_axes = panels.summary_row(middle, {"memory": regression}, edges)
    if legend := r2_axes.get_legend():
        legend.remove()
    _draw_reliability(bottom.subplots(), reliability)
    return {"memory": figure}
