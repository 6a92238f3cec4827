"""Mean ratings against PSNR."""

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from perceptlab.lab.preference.behaviour import panels
from perceptlab.plots import style
from perceptlab.plots.names import MODEL_NAMES, label


def draw(
    pictures: pd.DataFrame, prediction: pd.DataFrame, beyond: pd.DataFrame
) -> dict[str, Figure]:
    figure, grid = style.panels(len(MODEL_NAMES), 4, 2.6, sharey=True)
    for axes, fit, colour in zip(grid, prediction.itertuples(), style.COLOURS, strict=False):
        dots = {"s": 10, "alpha": 0.6, "linewidth": 0, "rasterized": len(pictures) > 500}
        sns.scatterplot(pictures, x=fit.model, y="adjusted", color=colour, ax=axes, **dots)
        r = "" if fit.reason else f"\nr = {fit.r:.2f} ({fit.r_low:.2f} to {fit.r_high:.2f})"
        axes.set_title(label(fit.model) + r, size="small")
        axes.set(xlabel="PSNR (dB)", ylabel="Mean rating, within raters")
    return {
        "ratings": figure,
        "predictors": panels.predictors(prediction, "r", "r with mean ratings", beyond),
    }
