"""Statistical marks, drawn by seaborn from estimates that the tables already hold."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any

import pandas as pd
import seaborn as sns
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure

from perceptlab.plots.style import COLOURS, MARKERS

_MOST_LEGEND_COLUMNS = 4


def _distinct(values: Iterable[Hashable]) -> list[Hashable]:
    """The values in their order, without repeats."""
    return list(dict.fromkeys(values))


def series_styles(series_names: Iterable[Hashable]) -> dict[str, Any]:
    """Seaborn's keywords for a colour and a marker for each series.

    With both, no series is told apart by colour alone.
    """
    order = _distinct(series_names)
    return {
        "hue_order": order,
        "palette": [COLOURS[i % len(COLOURS)] for i in range(len(order))],
        "markers": [MARKERS[i % len(MARKERS)] for i in range(len(order))],
    }


def intervals(
    axes: Axes,
    table: pd.DataFrame,
    by: str,
    name: str,
    prefix: str | None = None,
    hue: str | None = None,
    across: bool = False,
    **look: Any,
) -> None:
    """Plot the column `name` for each value of `by`, with its interval.

    The ends are in the columns <prefix>low and <prefix>high, and `prefix` is "<name>_" by default.
    With `across`, the intervals lie on their side. Further keywords go to seaborn's `pointplot`.
    """
    if prefix is None:
        prefix = f"{name}_"
    # Seaborn takes no finished interval. But given a value and its two ends as three observations,
    # their median is the value and their range is the interval.
    grouping = _distinct([by, hue]) if hue else [by]
    observations = table.melt(
        grouping, [name, f"{prefix}low", f"{prefix}high"], value_name="_value"
    )

    options: dict[str, Any] = series_styles(table[hue]) if hue else {"color": COLOURS[0]}
    options.update(linewidth=1.2, markersize=4, capsize=0.08, legend=bool(hue))
    options.update(look)
    if across:
        orientation = {"y": by, "x": "_value", "orient": "y"}
    else:
        orientation = {"x": by, "y": "_value", "orient": "x"}
    sns.pointplot(
        observations.astype({"_value": float}),
        hue=hue,
        order=_distinct(table[by]),
        estimator="median",
        errorbar=("pi", 100),
        ax=axes,
        **orientation,
        **options,
    )
    if across:
        axes.set_xlabel(name)
    else:
        axes.set_ylabel(name)


def legend_above(
    figure: Figure | SubFigure, *sources: Axes, name_of: Callable[[str], str] = str, **look: Any
) -> None:
    """Draw one legend, from the entries of these axes, in place of each panel's own.

    `name_of` gives what a reader calls an entry.
    """
    handles: dict[str, Artist] = {}
    for axes in sources:
        source_handles, labels = axes.get_legend_handles_labels()
        for handle, label in zip(source_handles, labels, strict=True):
            handles[label] = handle

    for panel in figure.axes:
        if legend := panel.get_legend():
            legend.remove()

    options: dict[str, Any] = {
        "loc": "outside upper center",
        "ncols": min(len(handles), _MOST_LEGEND_COLUMNS),
        **look,
    }
    figure.legend(list(handles.values()), [name_of(label) for label in handles], **options)
