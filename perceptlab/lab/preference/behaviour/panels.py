"""Every predictor's effect, and what the models add on held-out pictures."""

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from perceptlab.plots import marks, style
from perceptlab.plots.names import MODEL_NAMES, label

_PARTS = {"alone": "The model alone", "simple": "Simple measures", "together": "Both"}


def predictors(prediction: pd.DataFrame, name: str, title: str, beyond: pd.DataFrame) -> Figure:
    figure = style.page(1.1 + 0.19 * len(prediction))
    left, right = figure.subplots(1, 2, width_ratios=[3, 2])
    marks.intervals(left, prediction, "model", name, across=True, linestyle="none", capsize=0)
    left.set_yticks(range(len(prediction)), list(map(label, prediction["model"])))
    left.axvline(0, color=style.GREY, linewidth=0.6, zorder=0)
    left.set(xlabel=title, ylabel="", title="Each by itself")

    bars = beyond.replace({"model": MODEL_NAMES}).rename(columns=_PARTS)
    bars = bars.melt("model", list(_PARTS.values()), value_name="r2").astype({"r2": float})
    bars["r2"] = bars["r2"].clip(-1)
    sns.barplot(bars, x="model", y="r2", hue="variable", palette=style.COLOURS[:3], ax=right)
    if beyond["ceiling"].notna().any():
        right.axhline(beyond["ceiling"].mean(), color="black", linestyle="--", label="Ceiling")
    right.axhline(0, color=style.GREY, linewidth=0.6)
    right.set(
        xlabel="", ylabel="R² on held-out pictures", ylim=(min(0, bars["r2"].min()) - 0.02, 1)
    )
    marks.legend_above(figure, right, loc="outside upper right")
    return figure
