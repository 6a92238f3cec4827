"""Both arms of the control, group by group."""

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from perceptlab.papers.expertise import panels
from perceptlab.plots import marks, style


def draw(subjects: pd.DataFrame, regression: pd.DataFrame, edges: list[float]) -> dict[str, Figure]:
    """A row of scatter plots for each arm, above their r, R² and variance of object scores."""
    figure, bands = style.bands(panels.SCATTER_HEIGHT, panels.SCATTER_HEIGHT, 2.6)
    summary_band = bands[-1]
    regressions = dict(list(regression.groupby("arm", sort=False)))
    _, _, variance_axes = panels.summary_row(summary_band, regressions, edges, extra=1)

    for number, (arm, table) in enumerate(regressions.items()):
        arm_subjects = subjects[subjects["arm"] == arm]
        title = f"{arm.capitalize()} level"
        colour = style.COLOURS[number]
        panels.scatter_row(bands[number], arm_subjects, table, edges, title, colour=colour)

    sns.pointplot(
        regression,
        x="group",
        y="object_variance",
        hue="arm",
        linewidth=1.2,
        markersize=4,
        ax=variance_axes,
        **marks.series_styles(regressions),
    )
    panels.group_axis(variance_axes, edges)
    variance_axes.set(ylabel="Variance of object accuracy", ylim=(0, None))
    marks.legend_above(summary_band, variance_axes)
    return {"basic_level": figure}
