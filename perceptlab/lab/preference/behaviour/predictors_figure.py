"""Every predictor's effect, and what the models add on held-out pictures."""

import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from perceptlab.plots import marks, style
from perceptlab.plots.names import MODEL_NAMES, term_label

_BAR_NAMES = {"alone": "The model alone", "simple": "Simple measures", "together": "Both"}
_LOWEST_R2 = -1  # On held-out pictures, R² has no floor.


def draw(prediction: pd.DataFrame, beyond: pd.DataFrame) -> dict[str, Figure]:
    if "r" in prediction:
        return {"predictors": draw_predictors(prediction, "r", "r with mean ratings", beyond)}
    per_sd = prediction.assign(**prediction.filter(like="slope").mul(prediction["sd"], axis=0))
    return {"predictors": draw_predictors(per_sd, "slope", "Log odds per SD", beyond)}


def draw_predictors(
    prediction: pd.DataFrame, effect: str, effect_label: str, beyond: pd.DataFrame
) -> Figure:
    """The figure for choices or for ratings. `effect` is the column of `prediction` to show."""
    figure = style.page(1.1 + 0.19 * len(prediction))
    left, right = figure.subplots(1, 2, width_ratios=[3, 2])
    _draw_effects(left, prediction, effect, effect_label)
    _draw_held_out_r2(right, beyond)
    marks.legend_above(figure, right, loc="outside upper right")
    return figure


def _draw_effects(axes: Axes, prediction: pd.DataFrame, effect: str, effect_label: str) -> None:
    marks.intervals(axes, prediction, "model", effect, across=True, linestyle="none", capsize=0)
    axes.set_yticks(range(len(prediction)), [term_label(name) for name in prediction["model"]])
    axes.axvline(0, color=style.GREY, linewidth=0.6, zorder=0)
    axes.set(xlabel=effect_label, ylabel="", title="Each by itself")


def _draw_held_out_r2(axes: Axes, beyond: pd.DataFrame) -> None:
    bars = beyond.replace({"model": MODEL_NAMES}).rename(columns=_BAR_NAMES)
    bars = bars.melt("model", list(_BAR_NAMES.values()), value_name="r2")
    bars["r2"] = bars["r2"].astype(float).clip(_LOWEST_R2)
    sns.barplot(bars, x="model", y="r2", hue="variable", palette=style.COLOURS[:3], ax=axes)
    if beyond["ceiling"].notna().any():
        axes.axhline(beyond["ceiling"].mean(), color="black", linestyle="--", label="Ceiling")
    axes.axhline(0, color=style.GREY, linewidth=0.6)
    bottom = min(0, bars["r2"].min()) - 0.02
    axes.set(xlabel="", ylabel="R² on held-out pictures", ylim=(bottom, 1))
