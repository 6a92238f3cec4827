"""Both arms of the control, group by group."""

import pandas as pd
from matplotlib.figure import Figure

from perceptlab.expertise import panels
from perceptlab.report import style


def draw(subjects: pd.DataFrame, regression: pd.DataFrame) -> dict[str, Figure]:
    figure, (*rows, bottom) = style.bands(2.1, 2.1, 2.6)
    arms = dict(list(regression.groupby("arm", sort=False)))
    spread = panels.summary_row(bottom, arms, extra=1)[2]
    for number, (panel, (arm, table)) in enumerate(zip(rows, arms.items(), strict=True)):
        own, title = subjects[subjects["arm"] == arm], f"{arm.capitalize()} level"
        panels.scatter_row(
            panel, own, table, "object_accuracy", "face_accuracy", title, style.COLOURS[number]
        )
        spread.plot(table["group"], table["object_variance"], label=arm, **style.series(number))
    spread.set(
        xlabel=panels.GROUP,
        ylabel="Variance of object accuracy",
        xticks=table["group"],
        ylim=(0, None),
    )
    bottom.legend(*spread.get_legend_handles_labels(), loc="outside upper center", ncols=2)
    return {"basic_level": figure}
