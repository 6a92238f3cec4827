"""The specification curve: one claim's estimate under every variant, in rising order."""

import math
import textwrap

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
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


def specification_curve(variants: pd.DataFrame, name: str) -> Figure:
    """Draw the claim of this name. Its first variant, as a rule the configured one, is shaded."""
    claim = variants[(variants["name"] == name) & (variants["verdict"] != "")]
    first = claim.iloc[0]
    ordered = claim.sort_values("measured", kind="stable", na_position="first")

    figure = style.page(1.5 + 0.16 * min(len(ordered), _MOST_LABELS))
    axes = figure.subplots()
    _draw_estimates(axes, ordered)
    axes.axvline(first["reference"], color="black", linewidth=0.7)
    first_position = list(ordered["variant"]).index(first["variant"])
    axes.axhspan(first_position - 0.5, first_position + 0.5, color="0.92", zorder=0)

    _label_variants(axes, ordered)
    axes.set(
        xlabel=f"{first['measure']}\n(holds if {first['rule']})", ylim=(-0.7, len(ordered) - 0.3)
    )
    figure.suptitle(textwrap.fill(first["claim"], 95), weight="bold")
    if axes.get_legend():
        axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), handletextpad=0.2)
    return figure


def _draw_estimates(axes: Axes, ordered: pd.DataFrame) -> None:
    """Draw each variant's estimate and interval, in the colour and marker of its verdict."""
    positions = np.arange(len(ordered))
    verdicts = ordered["verdict"]
    axes.hlines(positions, ordered["low"], ordered["high"], verdicts.map(_COLOURS), linewidth=1)

    legend_labels = {verdict: f"{verdict} ({(verdicts == verdict).sum()})" for verdict in _COLOURS}
    labels = verdicts.map(legend_labels).to_numpy()
    label_order = list(legend_labels.values())
    sns.scatterplot(
        x=ordered["measured"].to_numpy(float),
        y=positions,
        hue=labels,
        style=labels,
        hue_order=label_order,
        style_order=label_order,
        palette=list(_COLOURS.values()),
        markers=list(_MARKERS.values()),
        linewidth=0,
        ax=axes,
    )


def _label_variants(axes: Axes, ordered: pd.DataFrame) -> None:
    """Name the variants along the side, skipping some where there are too many."""
    labels = []
    for row in ordered.itertuples():
        label = shorten(row.variant, 64)
        labels.append(f"{label} (no estimate)" if pd.isna(row.measured) else label)
    step = math.ceil(len(labels) / _MOST_LABELS)
    axes.set_yticks(np.arange(len(labels))[::step], labels[::step])
