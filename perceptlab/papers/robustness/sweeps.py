"""Outcomes against a varied setting: curves for one key, and heat maps for two."""

import math
import textwrap

import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from perceptlab.plots import marks, style
from perceptlab.plots.names import shorten

# Experiment 1, Experiment 2 at its most experienced, and the PSNR of the models but no baseline.
_SHOWN_OUTCOMES = r"^Exp\. 1|^Exp\. 2.*most experienced|PSNR of [A-Z]"
_MOST_PANELS = 12
_MOST_TICKS = 6
_MOST_ANNOTATED_CELLS = 30
_SLANT_FROM_CHARACTERS = 20  # Tick labels are slanted if together they are this long.
_LOG_SCALE_FROM_RATIO = 10  # An axis is logarithmic if its largest value is so many smallest.


def sweep(outcomes: pd.DataFrame, keys: list[str], variants: list[str]) -> Figure:
    """A panel for each outcome that moves as these variants vary these keys of the config.

    The first row of `outcomes` belongs to the configured variant.
    """
    configured = outcomes.iloc[0]
    is_shown = outcomes["outcome"].str.contains(_SHOWN_OUTCOMES)
    swept = outcomes[outcomes["variant"].isin(variants) & is_shown]
    with_configured = pd.concat([outcomes[outcomes["variant"] == configured["variant"]], swept])
    swept_names = set(swept["outcome"])
    names = [name for name in _moving_outcomes(with_configured) if name in swept_names]
    names = names[:_MOST_PANELS]
    titles = swept.groupby("outcome")["title"].first()

    figure, panels = style.panels(max(len(names), 1), 3, 2)
    for axes, name in zip(panels, names, strict=False):
        if len(keys) > 1:
            _draw_heat_map(axes, swept[swept["outcome"] == name], keys[0], keys[1])
        else:
            rows = with_configured[with_configured["outcome"] == name]
            _draw_curve(axes, rows, keys[0])
        axes.set_title(textwrap.fill(titles[name], 34), size="small")
    if not names:
        panels[0].text(0.5, 0.5, "This changes none of the outcomes.", ha="center")
        panels[0].set_axis_off()
    figure.suptitle(textwrap.fill(_title(keys), 80), weight="bold")
    return figure


def describe_data(variants: pd.DataFrame) -> str:
    """The data behind each study's claims, for the foot of a sweep's figure."""
    return "; ".join(variants.groupby("study", sort=False)["data"].first())


def _moving_outcomes(outcomes: pd.DataFrame) -> list[str]:
    """The names of the outcomes that take more than one value."""
    moves = outcomes.groupby("outcome")["value"].transform("nunique") > 1
    return list(outcomes["outcome"][moves].unique())


def _title(keys: list[str]) -> str:
    title = " and ".join(keys[:2])
    if len(keys) > 2:
        title += f", as a mean over {', '.join(keys[2:])}"
    return title


def _axis_label(key: str) -> str:
    last_part = key.rpartition(".")[2]
    return last_part.replace("_", " ")


def _is_numeric(values: pd.Series | pd.Index) -> bool:
    return values.dtype.kind in "if"


def _draw_curve(axes: Axes, rows: pd.DataFrame, key: str) -> None:
    """Draw one outcome against one key, with a grey line at the first row's value of the key.

    That row is the configured variant's, wherever that has this outcome.
    """
    marked_value = rows[key].iloc[0]
    rows = rows.drop_duplicates(key, keep="last")
    numeric = _is_numeric(rows[key])
    logarithmic = False
    if numeric:
        rows = rows.sort_values(key)
        # Seaborn would take NumPy's True for the base of the logarithm.
        smallest = float(rows[key].min())
        largest = float(rows[key].max())
        logarithmic = smallest > 0 and largest >= _LOG_SCALE_FROM_RATIO * smallest
    marks.intervals(
        axes,
        rows,
        key,
        "value",
        prefix="",
        linestyle="-" if numeric else "none",
        native_scale=numeric,
        log_scale=(logarithmic, False),
        capsize=0,
    )

    values = list(rows[key].unique())
    if numeric:
        positions = values
        labels = [f"{value:g}" for value in values]
    else:
        positions = list(range(len(values)))
        labels = [shorten(str(value), 18) for value in values]
    _set_ticks(axes, positions, labels)
    axes.axvline(positions[values.index(marked_value)], color="0.85", linewidth=3, zorder=0)
    axes.set(xlabel=_axis_label(key), ylabel="")


def _set_ticks(axes: Axes, positions: list[float], labels: list[str]) -> None:
    step = math.ceil(len(positions) / _MOST_TICKS)
    positions = positions[::step]
    labels = labels[::step]
    if sum(len(label) for label in labels) < _SLANT_FROM_CHARACTERS:
        axes.set_xticks(positions, labels)
    else:
        axes.set_xticks(positions, labels, rotation=30, ha="right")
    axes.minorticks_off()


def _draw_heat_map(axes: Axes, rows: pd.DataFrame, x_key: str, y_key: str) -> None:
    """Draw one outcome against two keys, as a mean over any others."""
    table = rows.pivot_table("value", index=y_key, columns=x_key, sort=False, dropna=False)
    if _is_numeric(table.index):
        table = table.sort_index(axis="index")
    if _is_numeric(table.columns):
        table = table.sort_index(axis="columns")
    annotated = table.size <= _MOST_ANNOTATED_CELLS
    sns.heatmap(
        table,
        cmap="viridis",
        annot=annotated,
        fmt=".2f",
        annot_kws={"size": "x-small"},
        cbar=not annotated,
        ax=axes,
    )
    axes.invert_yaxis()
    axes.set(xlabel=_axis_label(x_key), ylabel=_axis_label(y_key))
