"""Each model's scores by the user's conditions."""

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from perceptlab.plots import marks, style
from perceptlab.plots.names import MODEL_NAMES, label

_MOST_CONDITIONS = 30
_MOST_VECTOR_DOTS = 500


def draw(conditions: pd.DataFrame, measures: pd.DataFrame) -> dict[str, Figure]:
    order = list(conditions["condition"].unique()[:_MOST_CONDITIONS])
    figure, panels = style.panels(4, 4, 0.9 + 0.3 * len(order), sharex=True, sharey=True)
    for axes, (model, title) in zip(panels, MODEL_NAMES.items(), strict=True):
        sns.stripplot(
            measures,
            x=model,
            y="condition",
            order=order,
            size=2.5,
            alpha=0.4,
            color=style.GREY,
            rasterized=len(measures) > _MOST_VECTOR_DOTS,
            ax=axes,
        )
        if order:
            means = conditions[conditions["model"] == model]
            # A condition keeps its place even if this model has no score for it.
            means = pd.DataFrame({"condition": order}).merge(means, how="left")
            marks.intervals(
                axes, means, "condition", "mean", "", across=True, linestyle="none", zorder=4
            )
        axes.set(title=title, xlabel="PSNR (dB)", ylabel="")
        axes.set_yticks(range(len(order)), [label(condition) for condition in order])
    return {"by_condition": figure}
