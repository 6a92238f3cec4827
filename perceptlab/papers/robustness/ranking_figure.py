"""Each picture's rank under each reading, against its configured rank."""

import textwrap

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from perceptlab.plots import marks, style
from perceptlab.plots.names import MODEL_NAMES, shorten, term_label

_MOST_PANELS = 16
_MODEL_ORDER = ["ICA", "FEBAM"]


def draw(ranks: pd.DataFrame, ranking: pd.DataFrame) -> dict[str, Figure]:
    """A panel for each variant. The configured one is drawn only if there is no other."""
    configured, *others = ranking["variant"].unique()
    variants = others[:_MOST_PANELS] if others else [configured]
    ranks = ranks.replace({"model": MODEL_NAMES})

    figure, panels = style.panels(len(variants), 4, 2.4, sharex=True, sharey=True)
    for axes, variant in zip(panels, variants, strict=True):
        sns.scatterplot(
            ranks[ranks["variant"] == variant],
            x="configured_rank",
            y="rank",
            hue="model",
            style="model",
            style_order=_MODEL_ORDER,
            s=12,
            linewidth=0,
            ax=axes,
            **marks.series_styles(_MODEL_ORDER),
        )
        axes.set_title(_title(ranking, variant), size="small")
        axes.set(xlabel="Rank as configured", ylabel="Rank")
    marks.legend_above(figure, panels[0])
    return {"ranks": figure}


def _title(ranking: pd.DataFrame, variant: str) -> str:
    """The variant's name, over each model's rank correlation."""
    rows = ranking[ranking["variant"] == variant].itertuples()
    correlations = ", ".join(f"{term_label(row.model)} {row.correlation:.2f}" for row in rows)
    name = textwrap.fill(shorten(variant, 60), 30)
    return f"{name}\n{correlations}"
