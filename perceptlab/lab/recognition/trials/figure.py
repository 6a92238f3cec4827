"""Accuracy on the user's trials: by condition, and by the networks' ability and experience."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from perceptlab.lab.recognition.trials import rows
from perceptlab.plots import marks, style
from perceptlab.plots.names import label

_MOST_ROWS = 16
_MOST_CONTRASTS = 9  # all those of a 2 x 2 design
_MOST_LINES = 6


def draw(
    scores: pd.DataFrame,
    contrasts: pd.DataFrame,
    by_ability: pd.DataFrame,
    by_experience: pd.DataFrame,
) -> dict[str, Figure]:
    return {
        "scores": _draw_scores(scores, contrasts),
        "by_network": _draw_groups(scores, by_ability, by_experience),
    }


def _first(table: pd.DataFrame, column: str, count: int) -> pd.DataFrame:
    """The rows that have one of the column's first values."""
    return table[table[column].isin(table[column].unique()[:count])]


def _draw_scores(scores: pd.DataFrame, contrasts: pd.DataFrame) -> Figure:
    scores = _first(scores, "condition", _MOST_ROWS)
    contrasts = _first(contrasts, "contrast", _MOST_CONTRASTS)
    heights = [rows.height(scores["condition"].nunique())]
    if len(contrasts):
        heights.append(rows.height(contrasts["contrast"].nunique()))
    figure = style.page(sum(heights) + 0.7)
    panels = figure.subplots(len(heights), squeeze=False, height_ratios=heights)[:, 0]

    rows.draw(panels[0], scores, "condition", "accuracy", "", label)
    rows.mark(panels[0], scores.groupby("condition", sort=False)["chance"].first(), "chance")
    panels[0].set(xlabel="Accuracy", xlim=(-0.01, 1.01))
    if len(contrasts):
        rows.draw(panels[1], contrasts, "contrast", "difference", "", rows.wrap)
        panels[1].axvline(0, color=style.GREY, linewidth=0.6, zorder=0)
        panels[1].set_xlabel("Difference in accuracy")
    marks.legend_above(figure, panels[0])
    return figure


def _draw_groups(
    scores: pd.DataFrame, by_ability: pd.DataFrame, by_experience: pd.DataFrame
) -> Figure:
    figure = style.page(3.4)
    left, right = figure.subplots(1, 2, sharey=True)
    front_end = scores[scores["predictor"] == "front_end"].set_index("condition")["accuracy"]
    _draw_lines(left, by_ability, "hidden", front_end)
    _draw_lines(right, by_experience, "epochs", front_end)
    left.set(xlabel="Hidden units", ylabel="Accuracy", ylim=(0, 1.02))
    right.set(xlabel="Epochs on objects")
    marks.legend_above(figure, left, ncols=3)
    return figure


def _draw_lines(axes: Axes, groups: pd.DataFrame, column: str, front_end: pd.Series) -> None:
    by_condition = _first(groups, "condition", _MOST_LINES).groupby("condition", sort=False)
    for number, (condition, line) in enumerate(by_condition):
        colour = style.COLOURS[number]
        look: dict[str, Any] = {
            "color": colour,
            "marker": style.MARKERS[number],
            "label": label(condition),
        }
        axes.plot(line[column], line["accuracy"], **look)
        axes.fill_between(line[column], line["low"], line["high"], color=colour, alpha=0.12, lw=0)
        axes.axhline(front_end[condition], color=colour, linestyle=":", linewidth=1)
