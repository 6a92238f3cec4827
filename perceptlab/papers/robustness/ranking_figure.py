"""Each picture's rank under each reading, against its configured rank."""

import textwrap

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from perceptlab.plots import marks, style
from perceptlab.plots.names import MODEL_NAMES, label, shorten

_MOST = 16


def draw(ranks: pd.DataFrame, ranking: pd.DataFrame) -> dict[str, Figure]:
    names = list(ranking["variant"].unique())
    names = names[1 : _MOST + 1] or names
    figure, panels = style.panels(len(names), 4, 2.4, sharex=True, sharey=True)
    ranks, found = ranks.replace({"model": MODEL_NAMES}), ranking.set_index("variant")
    for axes, name in zip(panels, names, strict=True):
        own = ranks[ranks["variant"] == name]
        look = {
            "hue": "model",
            "style": "model",
            "style_order": ["ICA", "FEBAM"],
            "s": 12,
            "linewidth": 0,
            **marks.looks(["ICA", "FEBAM"]),
        }
        sns.scatterplot(own, x="configured_rank", y="rank", ax=axes, **look)
        each = found.loc[[name]].itertuples()
        r = ", ".join(f"{label(row.model)} {row.correlation:.2f}" for row in each)
        axes.set_title(f"{textwrap.fill(shorten(name, 60), 30)}\n{r}", size="small")
        axes.set(xlabel="Rank as configured", ylabel="Rank")
    marks.legend_above(figure, panels[0])
    return {"ranks": figure}
