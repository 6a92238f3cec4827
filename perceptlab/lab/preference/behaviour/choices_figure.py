"""Choices against PSNR differences."""

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from perceptlab.lab.preference.behaviour import panels
from perceptlab.plots import style
from perceptlab.plots.names import MODEL_NAMES

_DOTS = 20


def draw(pairs: pd.DataFrame, prediction: pd.DataFrame, beyond: pd.DataFrame) -> dict[str, Figure]:
    figure, grid = style.panels(len(MODEL_NAMES), 4, 2.6, sharey=True)
    trials = pairs["chose_a"] + pairs["chose_b"]
    for number, (axes, fit) in enumerate(zip(grid, prediction.itertuples(), strict=False)):
        gap, colour = pairs[f"{fit.model}_difference"], style.COLOURS[number]
        cheaper = np.select([gap > 0, gap < 0], [pairs["chose_a"], pairs["chose_b"]], trials / 2)
        x = np.linspace(0, 1.1) * (gap := gap.abs()).max()
        low, middle, high = (
            (1 + np.tanh(slope * x / 2)) / 2 for slope in (fit.slope_low, fit.slope, fit.slope_high)
        )
        axes.fill_between(x, low, high, color=colour, alpha=0.2, linewidth=0)
        sns.lineplot(x=x, y=middle, color=colour, estimator=None, ax=axes)
        # Pairs with few choices each would only give rows of dots at 0 and 1.
        bins = pd.qcut(gap.rank(method="first"), _DOTS) if gap.count() > _DOTS else gap.index
        sums = (
            pd.DataFrame({"gap": gap * trials, "cheaper": cheaper, "n": trials})
            .groupby(bins)
            .sum(min_count=1)
        )
        dots = {"sizes": (4, 30), "size_norm": (0, sums["n"].max()), "alpha": 0.6, "linewidth": 0}
        sns.scatterplot(
            x=sums["gap"] / sums["n"],
            y=sums["cheaper"] / sums["n"],
            size=sums["n"],
            color="black",
            legend=False,
            ax=axes,
            **dots,
        )
        axes.axhline(0.5, color=style.GREY, linewidth=0.6)
        reach = "" if np.isnan(fit.share_low) else f" ({fit.share_low:.2f} to {fit.share_high:.2f})"
        axes.set_title(f"{MODEL_NAMES[fit.model]}\ncheapest: {fit.share:.2f}{reach}", size="small")
        axes.set(xlabel="PSNR difference (dB)", ylim=(-0.03, 1.03))
    grid[0].set_ylabel("Share for the cheaper of two")
    per_sd = prediction.assign(**prediction.filter(like="slope").mul(prediction["sd"], axis=0))
    return {
        "choices": figure,
        "predictors": panels.predictors(per_sd, "slope", "Log odds per SD of the pictures", beyond),
    }
