"""Both arms of the control, group by group."""

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from perceptlab.papers.expertise import panels
from perceptlab.plots import marks, style


def draw(subjects: pd.DataFrame, regression: pd.DataFrame, edges: list[float]) -> dict[str, Figure]:
    figure, (*rows, bottom) = style.bands(2.1, 2.1, 2.6)
    arms = dict(list(regression.groupby("arm", sort=False)))
    spread = panels.summary_row(bottom, arms, edges, extra=1)[2]
    for number, (panel, (arm, table)) in enumerate(zip(rows, arms.items(), strict=True)):
        own, title = subjects[subjects["arm"] == arm], f"{arm.capitalize()} level"
        panels.scatter_row(
            panel,
            own,
            table,
            edges,
            "object_accuracy",
            "face_accuracy",
            title,
            style.COLOURS[number],
        )
    sns.pointplot(
        regression,
        x="group",
        y="object_variance",
        hue="arm",
        linewidth=1.2,
        markersize=4,
        ax=spread,
        **marks.looks(arms),
    )
    panels.group_axis(spread, edges)
    spread.set(ylabel="Variance of object accuracy", ylim=(0, None))
    marks.legend_above(bottom, spread)
    return {"basic_level": figure}
