"""Outcomes against a varied setting: curves for one key, and heat maps for two."""

import textwrap
from typing import Any

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from perceptlab.plots import marks, style
from perceptlab.plots.names import prose, shorten

_MOST = 12
_SHOWN = r"^Exp\. 1|^Exp\. 2.*most experienced|PSNR of [A-Z]"


def _last(key: str) -> str:
    return key.rpartition(".")[2].replace("_", " ")


def _curve(axes: Any, own: pd.DataFrame, key: str, main: Any) -> None:
    if numeric := own[key].dtype.kind in "if":
        own = own.sort_values(key)
    wide = numeric and own[key].min() > 0 and own[key].max() >= 10 * own[key].min()
    look: dict[str, Any] = {"native_scale": numeric, "log_scale": (wide, False), "capsize": 0}
    marks.intervals(axes, own, key, "value", "", linestyle="-" if numeric else "none", **look)
    levels = list(own[key].unique())
    places = levels if numeric else list(range(len(levels)))
    step = -(-len(levels) // 6)
    texts = [f"{level:g}" if numeric else shorten(str(level), 18) for level in levels]
    slant = {} if sum(map(len, texts[::step])) < 20 else {"rotation": 30, "ha": "right"}
    axes.set_xticks(places[::step], texts[::step], **slant)
    axes.minorticks_off()
    axes.axvline(places[levels.index(main)], color="0.85", linewidth=3, zorder=0)
    axes.set(xlabel=_last(key), ylabel="")


def _map(axes: Any, own: pd.DataFrame, keys: list[str]) -> None:
    table = own.pivot_table("value", keys[1], keys[0], sort=False, dropna=False)
    for axis, labels in enumerate(table.axes):
        table = table.sort_index(axis=axis) if labels.dtype.kind in "if" else table
    few = table.size <= 30
    sns.heatmap(
        table,
        cmap="viridis",
        annot=few,
        fmt=".2f",
        annot_kws={"size": "x-small"},
        cbar=not few,
        ax=axes,
    )
    axes.invert_yaxis()
    axes.set(xlabel=_last(keys[0]), ylabel=_last(keys[1]))


def sweep(outcomes: pd.DataFrame, keys: list[str], variants: list[str]) -> Figure:
    main = outcomes.iloc[0]
    own = outcomes[outcomes["variant"].isin(variants) & outcomes["outcome"].str.contains(_SHOWN)]
    compared = pd.concat([outcomes[outcomes["variant"] == main["variant"]], own])
    moved = compared.groupby("outcome")["value"].transform("nunique") > 1
    names = [name for name in compared["outcome"][moved].unique() if name in set(own["outcome"])]
    figure, panels = style.panels(min(max(len(names), 1), _MOST), 3, 2)
    for axes, name in zip(panels, names, strict=False):
        if len(keys) > 1:
            _map(axes, own[own["outcome"] == name], keys)
        else:
            rows = compared[compared["outcome"] == name]
            known = (
                main[keys[0]]
                if (rows["variant"] == main["variant"]).any()
                else rows[keys[0]].iloc[0]
            )
            _curve(axes, rows.drop_duplicates(keys[0], keep="last"), keys[0], known)
        axes.set_title(textwrap.fill(prose(name), 34), size="small")
    if not names:
        panels[0].text(0.5, 0.5, "This changes none of the outcomes.", ha="center")
        panels[0].set_axis_off()
    rest = f", as a mean over {', '.join(keys[2:])}" * (len(keys) > 2)
    figure.suptitle(textwrap.fill(" and ".join(keys[:2]) + rest, 80), weight="bold")
    return figure
