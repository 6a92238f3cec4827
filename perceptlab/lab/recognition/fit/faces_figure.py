"""The networks' scores on faces and on objects, against the CFMT that made them."""

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from perceptlab.plots import style

_COLUMNS = {"faces": "face_accuracy", "objects": "object_accuracy"}


def draw(subjects: pd.DataFrame, by_cfmt: pd.DataFrame) -> dict[str, Figure]:
    figure = style.page(3)
    panels = figure.subplots(1, len(_COLUMNS), sharex=True, sharey=True)
    means = by_cfmt.set_index("score")
    for axes, (score, column) in zip(panels, _COLUMNS.items(), strict=True):
        sns.scatterplot(subjects, x="cfmt", y=column, s=10, linewidth=0, alpha=0.6, ax=axes)
        quarters = means.loc[score]
        axes.plot(
            quarters[["lowest_cfmt", "highest_cfmt"]],
            quarters[["at_lowest", "at_highest"]],
            color=style.ORANGE,
            marker="s",
        )
        axes.set(
            title=score.capitalize(),
            xlabel="Person's CFMT",
            ylabel="Network's accuracy",
            ylim=(-0.03, 1.03),
        )
    panels[0].axline((1, 1), slope=1, color=style.GREY, linewidth=0.6, linestyle="--", zorder=0)
    return {"face_scores": figure}
