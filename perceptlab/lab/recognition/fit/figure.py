"""People's object scores against their networks', and how well each predictor does."""

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from perceptlab.plots import marks, style
from perceptlab.plots.names import label

_PREDICTORS = {
    "model": "Their network",
    "cfmt": "CFMT alone",
    "regression": "CFMT and experience",
    "model_beyond_regression": "Network beyond those",
}


def draw(fit: pd.DataFrame, predictions: pd.DataFrame) -> dict[str, Figure]:
    figure, categories = style.page(4.4), fit["category"].unique()
    grid = figure.subplots(2, len(categories), sharey="row", squeeze=False, height_ratios=[3, 2])
    for (top, bottom), category in zip(grid.T, categories, strict=True):
        own = predictions[predictions["category"] == category]
        sns.scatterplot(own, x="network", y="vet", s=10, linewidth=0, alpha=0.6, ax=top)
        top.set(title=f"{label(category)}, n = {len(own)}", ylabel="Person's VET")
        top.set_xlabel("Network's accuracy")
        rows = fit[fit["category"] == category].replace({"predictor": _PREDICTORS})
        marks.intervals(bottom, rows, "predictor", "r", across=True, linestyle="none")
        bottom.axvline(0, color=style.GREY, linewidth=0.6, zorder=0)
        bottom.set(xlabel="r with the VET", ylabel="", xlim=(-1, 1))
    return {"predictors": figure}
