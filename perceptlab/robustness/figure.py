"""The specification curve: one claim's estimate under every variant, in rising order."""

import textwrap
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from perceptlab.report import style

_LOOKS: dict[str, Any] = {
    "holds": {"color": style.BLUE, "marker": "o"},
    "inconclusive": {"color": style.GREY, "marker": "s", "markerfacecolor": "white"},
    "fails": {"color": style.RED, "marker": "X"},
}
_MOST_LABELS = 80


def specification_curve(variants: pd.DataFrame) -> Figure:
    first, ordered = (
        variants.iloc[0],
        variants.sort_values("measured", kind="stable", na_position="first"),
    )
    figure = style.page(1.5 + 0.16 * min(len(ordered), _MOST_LABELS))
    axes, places = figure.subplots(), np.arange(len(ordered))
    for verdict, look in _LOOKS.items():
        chosen = (ordered["verdict"] == verdict).to_numpy()
        value, low, high = ordered.loc[chosen, ["measured", "low", "high"]].to_numpy(float).T
        axes.hlines(places[chosen], low, high, color=look["color"], linewidth=1)
        axes.plot(
            value,
            places[chosen],
            linestyle="",
            markersize=5,
            label=f"{verdict} ({chosen.sum()})",
            **look,
        )
    axes.axvline(first["reference"], color="black", linewidth=0.7)
    axes.axhspan(
        *(list(ordered["variant"]).index(first["variant"]) + np.array([-0.5, 0.5])),
        color="0.92",
        zorder=0,
    )
    names = [
        style.shorten(row.variant, 64) + ("" if row.measured == row.measured else " (no estimate)")
        for row in ordered.itertuples()
    ]
    step = -(-len(ordered) // _MOST_LABELS)
    axes.set_yticks(places[::step], names[::step])
    axes.set(
        xlabel=f"{first['measure']}\n(holds if {first['rule']})", ylim=(-0.7, len(ordered) - 0.3)
    )
    figure.suptitle(textwrap.fill(first["claim"], 95), weight="bold")
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), handletextpad=0.2)
    return figure
