"""Each model's scores by the user's conditions."""

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from perceptlab.plots import marks, style
from perceptlab.plots.names import MODEL_NAMES, label

_MOST = 30


def draw(conditions: pd.DataFrame, measures: pd.DataFrame) -> dict[str, Figure]:
    order = list(conditions["condition"].unique()[:_MOST])
    figure, panels = style.panels(4, 4, 0.9 + 0.3 * len(order), sharex=True, sharey=True)
    for axes, (model, title) in zip(panels, MODEL_NAMES.items(), strict=True):
        dots = {"size": 2.5, "alpha": 0.4, "color": style.GREY, "rasterized": len(measures) > 500}
        sns.stripplot(measures, x=model, y="condition", order=order, ax=axes, **dots)
        own = conditions[conditions["model"] == model]
        if len(own := pd.DataFrame({"condition": order}).merge(own, "left")):
            marks.intervals(
                axes, own, "condition", "mean", "", across=True, linestyle="none", zorder=4
            )
        axes.set(title=title, xlabel="PSNR (dB)", ylabel="")
        axes.set_yticks(range(len(order)), list(map(label, order)))
    return {"by_condition": figure}
