"""Participants' object scores against their networks', and how well each predictor does."""

import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from perceptlab.plots import marks, style
from perceptlab.plots.names import label

_PREDICTORS = {
    "model": "Their network",
    "cfmt": "CFMT alone",
    "regression": "Regression",
    "model_beyond_regression": "Network beyond that",
}


def draw(fit: pd.DataFrame, predictions: pd.DataFrame) -> dict[str, Figure]:
    categories = fit["category"].unique()
    figure = style.page(4.4)
    grid = figure.subplots(2, len(categories), sharey="row", squeeze=False, height_ratios=[3, 2])
    for (top, bottom), category in zip(grid.T, categories, strict=True):
        _draw_participants(top, predictions[predictions["category"] == category], category)
        _draw_correlations(bottom, fit[fit["category"] == category])
    return {"predictors": figure}


def _draw_participants(axes: Axes, predictions: pd.DataFrame, category: str) -> None:
    sns.scatterplot(predictions, x="network", y="vet", s=10, linewidth=0, alpha=0.6, ax=axes)
    axes.set(
        title=f"{label(category)}, n = {len(predictions)}",
        xlabel="Network's accuracy",
        ylabel="Person's object score",
    )


def _draw_correlations(axes: Axes, fit: pd.DataFrame) -> None:
    fit = fit.replace({"predictor": _PREDICTORS})
    marks.intervals(axes, fit, "predictor", "r", across=True, linestyle="none")
    axes.axvline(0, color=style.GREY, linewidth=0.6, zorder=0)
    axes.set(xlabel="r with people", ylabel="", xlim=(-1, 1))
