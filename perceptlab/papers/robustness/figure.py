"""The specification curve: one claim's estimate under every variant, in rising order."""

import textwrap

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from perceptlab.plots import style
from perceptlab.plots.names import shorten

_COLOURS = {
    "holds": style.BLUE,
    "inconclusive": style.GREY,
    "depends": style.ORANGE,
    "fails": style.RED,
}
_MARKERS = {"holds": "o", "inconclusive": "s", "depends": "D", "fails": "X"}
_MOST_LABELS = 80


def specification_curve(variants: pd.DataFrame) -> Figure:
    first, ordered = (
        variants.iloc[0],
        variants.sort_values("measured", kind="stable", na_position="first"),
    )
    figure = style.page(1.5 + 0.16 * min(len(ordered), _MOST_LABELS))
    axes, places = figure.subplots(), np.arange(len(ordered))
    counted = {
        verdict: f"{verdict} ({(ordered['verdict'] == verdict).sum()})" for verdict in _COLOURS
    }
    labels, order = ordered["verdict"].map(counted).to_numpy(), list(counted.values())
    axes.hlines(
        places, ordered["low"], ordered["high"], ordered["verdict"].map(_COLOURS), linewidth=1
    )
    sns.scatterplot(
        x=ordered["measured"].to_numpy(float),
        y=places,
        hue=labels,
        style=labels,
        hue_order=order,
        style_order=order,
        palette=list(_COLOURS.values()),
        markers=list(_MARKERS.values()),
        linewidth=0,
        ax=axes,
    )
    axes.axvline(first["reference"], color="black", linewidth=0.7)
    axes.axhspan(
        *(list(ordered["variant"]).index(first["variant"]) + np.array([-0.5, 0.5])),
        color="0.92",
        zorder=0,
    )
    names = [
        shorten(row.variant, 64) + ("" if row.measured == row.measured else " (no estimate)")
        for row in ordered.itertuples()
    ]
    step = -(-len(ordered) // _MOST_LABELS)
    axes.set_yticks(places[::step], names[::step])
    axes.set(
        xlabel=f"{first['measure']}\n(holds if {first['rule']})", ylim=(-0.7, len(ordered) - 0.3)
    )
    figure.suptitle(textwrap.fill(first["claim"], 95), weight="bold")
    if axes.get_legend():
        axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), handletextpad=0.2)
    return figure
