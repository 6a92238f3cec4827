"""Mean ratings against PSNR."""

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from perceptlab.plots import style
from perceptlab.plots.names import MODEL_NAMES, term_label

_MOST_VECTOR_DOTS = 500


def draw(pictures: pd.DataFrame, prediction: pd.DataFrame, response: str) -> dict[str, Figure]:
    return {"ratings": _draw_ratings(pictures, prediction, response)}


def _draw_ratings(pictures: pd.DataFrame, prediction: pd.DataFrame, response: str) -> Figure:
    """A panel for each model and baseline, which are the first rows of `prediction`."""
    figure, panels = style.panels(len(MODEL_NAMES), 4, 2.6, sharey=True)
    for axes, fit, colour in zip(panels, prediction.itertuples(), style.COLOURS, strict=False):
        sns.scatterplot(
            pictures,
            x=fit.model,
            y="adjusted",
            color=colour,
            s=10,
            alpha=0.6,
            linewidth=0,
            rasterized=len(pictures) > _MOST_VECTOR_DOTS,
            ax=axes,
        )
        title = term_label(fit.model)
        if pd.notna(fit.r_low):
            title += f"\nr = {fit.r:.2f} ({fit.r_low:.2f} to {fit.r_high:.2f})"
        axes.set_title(title, size="small")
        axes.set(xlabel="PSNR (dB)", ylabel=f"Mean of the {response},\nwithin raters")
    return figure
