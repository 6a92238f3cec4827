"""Statistical marks, drawn by seaborn from estimates that the tables already hold."""

from typing import Any

import pandas as pd
import seaborn as sns

from perceptlab.plots.names import prose
from perceptlab.plots.style import COLOURS, MARKERS


def looks(levels: Any) -> dict[str, Any]:
    """A colour and a marker for each level, so that no series is told apart by colour alone."""
    order = list(dict.fromkeys(levels))
    return {
        "hue_order": order,
        "palette": [COLOURS[n % len(COLOURS)] for n in range(len(order))],
        "markers": [MARKERS[n % len(MARKERS)] for n in range(len(order))],
    }


def intervals(
    axes: Any,
    table: pd.DataFrame,
    by: str,
    name: str,
    prefix: str | None = None,
    hue: str | None = None,
    across: bool = False,
    **look: Any,
) -> None:
    """The column `name` by level, with its interval from <prefix>low and <prefix>high."""
    prefix = f"{name}_" if prefix is None else prefix
    # Seaborn takes no finished interval. But it is the range of these three, and they centre on it.
    ends = [name, f"{prefix}low", f"{prefix}high"]
    three = table.melt(
        [column for column in dict.fromkeys((by, hue)) if column], ends, value_name="_value"
    )
    colours = looks(table[hue]) if hue else {"color": COLOURS[0]}
    plain = {"linewidth": 1.2, "markersize": 4, "capsize": 0.08, "legend": bool(hue)}
    sns.pointplot(
        three.astype({"_value": float}),
        **(
            {"y": by, "x": "_value", "orient": "y"}
            if across
            else {"x": by, "y": "_value", "orient": "x"}
        ),
        hue=hue,
        order=list(dict.fromkeys(table[by])),
        estimator="median",
        errorbar=("pi", 100),
        ax=axes,
        **colours | plain | look,
    )
    axes.set(**{"xlabel" if across else "ylabel": name})


def legend_above(figure: Any, *sources: Any, **look: Any) -> None:
    """One legend, from these axes, in place of each panel's own."""
    entries = (zip(*axes.get_legend_handles_labels(), strict=True) for axes in sources)
    found = {prose(name): handle for own in entries for handle, name in own}
    handles, labels = list(found.values()), list(found)
    for panel in figure.axes:
        if panel.get_legend():
            panel.get_legend().remove()
    figure.legend(
        handles, labels, **{"loc": "outside upper center", "ncols": min(len(labels), 4)} | look
    )
