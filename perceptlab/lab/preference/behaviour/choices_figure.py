"""Choices against PSNR differences."""

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from perceptlab.plots import style
from perceptlab.plots.names import MODEL_NAMES

_MOST_DOTS = 20


def draw(pairs: pd.DataFrame, prediction: pd.DataFrame) -> dict[str, Figure]:
    return {"choices": _draw_choices(pairs, prediction)}


def _draw_choices(pairs: pd.DataFrame, prediction: pd.DataFrame) -> Figure:
    """A panel for each model and baseline, which are the first rows of `prediction`."""
    figure, panels = style.panels(len(MODEL_NAMES), 4, 2.6, sharey=True)
    for number, axes in enumerate(panels):
        fit = prediction.iloc[number]
        differences = pairs[f"{fit['model']}_difference"]
        _draw_curve(axes, fit, differences.abs().max(), style.COLOURS[number])
        _draw_shares(axes, pairs, differences)
        axes.axhline(0.5, color=style.GREY, linewidth=0.6)
        axes.set_title(_title(fit), size="small")
        axes.set(xlabel="PSNR difference (dB)", ylim=(-0.03, 1.03))
    panels[0].set_ylabel("Share for the cheaper of two")
    return figure


def _logistic(log_odds: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)


def _draw_curve(axes: Axes, fit: pd.Series, widest_gap: float, colour: str) -> None:
    """The fitted share for the cheaper picture, with its interval."""
    gaps = np.linspace(0, 1.1) * widest_gap
    low = _logistic(fit["slope_low"] * gaps)
    high = _logistic(fit["slope_high"] * gaps)
    axes.fill_between(gaps, low, high, color=colour, alpha=0.2, linewidth=0)
    sns.lineplot(x=gaps, y=_logistic(fit["slope"] * gaps), color=colour, estimator=None, ax=axes)


def _draw_shares(axes: Axes, pairs: pd.DataFrame, differences: pd.Series) -> None:
    """The observed shares for the cheaper picture, as dots that grow with their trials."""
    trials = pairs["chose_a"] + pairs["chose_b"]
    chose_cheaper = np.select(
        [differences > 0, differences < 0], [pairs["chose_a"], pairs["chose_b"]], trials / 2
    )
    gaps = differences.abs()
    # Pairs with few choices each would only give rows of dots at 0 and 1.
    if gaps.count() > _MOST_DOTS:
        bins = pd.qcut(gaps.rank(method="first"), _MOST_DOTS)
    else:
        bins = gaps.index
    totals = pd.DataFrame({"gap": gaps * trials, "cheaper": chose_cheaper, "trials": trials})
    totals = totals.groupby(bins).sum(min_count=1)
    sns.scatterplot(
        x=totals["gap"] / totals["trials"],
        y=totals["cheaper"] / totals["trials"],
        size=totals["trials"],
        sizes=(4, 30),
        size_norm=(0, totals["trials"].max()),
        color="black",
        alpha=0.6,
        linewidth=0,
        legend=False,
        ax=axes,
    )


def _title(fit: pd.Series) -> str:
    title = f"{MODEL_NAMES[fit['model']]}\ncheapest: {fit['share']:.2f}"
    if not np.isnan(fit["share_low"]):
        title += f" ({fit['share_low']:.2f} to {fit['share_high']:.2f})"
    return title
