"""What predicts the responses: each family on held-out pictures, and each predictor's slope."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from perceptlab.plots import marks, style
from perceptlab.plots.names import FAMILIES_IN_WORDS, MODEL_NAMES, term_label

_LOWEST_R2 = -0.5  # On held-out pictures, R² has no floor.
_MOST_EFFECTS = 20


def draw(predictors: pd.DataFrame, prediction: pd.DataFrame, response: str) -> dict[str, Figure]:
    return {
        "predictors": _draw_families(predictors, response),
        "effects": _draw_effects(prediction, response),
    }


def _draw_rows(axes: Axes, table: pd.DataFrame, by: str, name: str, labels: list[str]) -> None:
    marks.intervals(axes, table, by, name, across=True, linestyle="none", capsize=0)
    axes.set_yticks(range(len(labels)), labels)
    axes.axvline(0, color=style.GREY, linewidth=0.6, zorder=0)
    axes.set(ylabel="", ylim=(len(labels) - 0.5, -0.5))


def _draw_families(predictors: pd.DataFrame, response: str) -> Figure:
    figure = style.page(1.3 + 0.24 * len(predictors))
    left, right = figure.subplots(1, 2, sharey=True)
    labels = [FAMILIES_IN_WORDS[name].removeprefix("the ") for name in predictors["predictors"]]
    _draw_rows(left, predictors, "predictors", "alone", labels)
    # The first row is for all the families, so there is no rest for it to add to.
    gains = predictors.copy()
    gains.loc[0, ["gain", "gain_low", "gain_high"]] = float("nan")
    _draw_rows(right, gains, "predictors", "gain", labels)

    left.set(title="Alone", xlabel=f"Held-out R² of the {response}")
    left.set_xlim(max(left.get_xlim()[0], _LOWEST_R2), 1.02)
    right.set(title="Added to the rest", xlabel="Gain in held-out R²")
    right.locator_params(axis="x", nbins=5)
    ceiling = predictors["ceiling"].iloc[0]
    if pd.notna(ceiling):
        left.axvline(ceiling, color="black", linestyle="--", linewidth=0.8, label="Ceiling")
        marks.legend_above(figure, left, loc="outside upper right")
    if predictors["alone"].isna().all():
        figure.suptitle(predictors["reason"].iloc[0])
    return figure


def _draw_effects(prediction: pd.DataFrame, response: str) -> Figure:
    """The models and baselines, which are the first rows, and the strongest of the measures."""
    if "r" in prediction:
        effect = "r"
        axis_label = f"r with the mean {response}"
    else:
        effect = "slope"
        axis_label = "Log odds of a choice, per SD of the pictures"
        per_sd = prediction.filter(like="slope").mul(prediction["sd"], axis=0)
        prediction = prediction.assign(**per_sd)
    measures = prediction[len(MODEL_NAMES) :]
    strongest = measures.sort_values(effect, key=abs, ascending=False).head(_MOST_EFFECTS)
    shown = pd.concat([prediction.head(len(MODEL_NAMES)), strongest])

    figure = style.page(0.9 + 0.19 * len(shown))
    axes = figure.subplots()
    _draw_rows(axes, shown, "model", effect, [term_label(name) for name in shown["model"]])
    axes.set_xlabel(axis_label)
    return figure
