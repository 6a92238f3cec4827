"""A figure of each claim's estimate under each reading."""

import textwrap

import pandas as pd
from matplotlib.figure import Figure

from perceptlab.plots import marks, style
from perceptlab.plots.names import MODEL_NAMES, term


def draw(readings: pd.DataFrame, margin: float) -> dict[str, Figure]:
    """A panel for each claim about PSNR, with differences within `margin` shaded."""
    claims = _claims_about_psnr(readings)
    figure, panels = style.panels(claims["wording"].nunique(), 2, 1.9)
    dodge = 0.5 if claims["reading"].nunique() > 1 else 0.0
    for axes, (wording, rows) in zip(panels, claims.groupby("wording", sort=False), strict=True):
        marks.intervals(
            axes,
            rows,
            "model",
            "measured",
            prefix="",
            hue="reading",
            across=True,
            dodge=dodge,
            linestyle="none",
            capsize=0,
        )
        axes.axvspan(-margin, margin, color="0.92", zorder=0)
        axes.axvline(0, color=style.GREY, linewidth=0.6, zorder=0)
        title = textwrap.fill(f"The model {wording}", 40)
        axes.set(title=title, xlabel=rows["measure"].iloc[0], ylabel="")
    marks.legend_above(figure, panels[0], name_of=term)
    return {"readings": figure}


def _claims_about_psnr(readings: pd.DataFrame) -> pd.DataFrame:
    """The judged claims in decibels, each split into its model and the rest of its wording."""
    has_verdict = readings["verdict"] != ""
    in_decibels = readings["measure"].str.endswith("(dB)")
    claims = readings[has_verdict & in_decibels]
    return claims.assign(
        reading=claims["reading"].where(claims["votes"], claims["reading"] + " (no vote)"),
        model=claims["name"].str.partition("_")[0].map(MODEL_NAMES),
        wording=claims["claim"].str.partition(" ")[2],
    )
