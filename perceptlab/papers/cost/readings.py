"""A figure of each claim's estimate under each reading."""

import textwrap

import pandas as pd
from matplotlib.figure import Figure

from perceptlab.plots import marks, style
from perceptlab.plots.names import MODEL_NAMES


def draw(readings: pd.DataFrame, margin: float) -> dict[str, Figure]:
    judged = readings[(readings["verdict"] != "") & readings["measure"].str.endswith("(dB)")]
    judged = judged.assign(
        reading=judged["reading"].where(judged["votes"], judged["reading"] + " (no vote)"),
        model=judged["name"].str.partition("_")[0].map(MODEL_NAMES),
        kind=judged["claim"].str.partition(" ")[2],
    )
    figure, panels = style.panels(judged["kind"].nunique(), 2, 1.9)
    dodge = 0.5 * (judged["reading"].nunique() > 1)
    for axes, (kind, own) in zip(panels, judged.groupby("kind", sort=False), strict=True):
        marks.intervals(
            axes,
            own,
            "model",
            "measured",
            "",
            "reading",
            True,
            dodge=dodge,
            linestyle="none",
            capsize=0,
        )
        axes.axvspan(-margin, margin, color="0.92", zorder=0)
        axes.axvline(0, color=style.GREY, linewidth=0.6, zorder=0)
        axes.set(
            title=textwrap.fill(f"The model {kind}", 40), xlabel=own["measure"].iloc[0], ylabel=""
        )
    marks.legend_above(figure, panels[0])
    return {"readings": figure}
