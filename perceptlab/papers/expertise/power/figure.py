"""Power by sample size."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from perceptlab.papers.expertise.power.designs import design_in_full
from perceptlab.plots import marks, style

_TITLES = {
    "interaction": "Interaction above 0",
    "trend": "Trend in r above 0",
    "strict_order": "Groups in strict order",
}


def _draw_curves(axes: Axes, curves: pd.DataFrame, target: float) -> None:
    """Each design's power, give or take its Monte Carlo error."""
    error = curves["monte_carlo_error"]
    curves = curves.assign(low=curves["power"] - error, high=curves["power"] + error)
    marks.intervals(
        axes,
        curves,
        "n",
        "power",
        "",
        hue="design",
        native_scale=True,
        log_scale=(True, False),
        capsize=0,
    )
    axes.axhline(target, color=style.GREY, linestyle="--", linewidth=0.8)
    sizes = curves["n"].unique()
    axes.set_xticks(sizes, sizes, rotation=45)
    axes.minorticks_off()


def draw(power: pd.DataFrame, target: float) -> dict[str, Figure]:
    """A column of panels for each test, and a row for each reliability of the ratings."""
    by_panel = list(power.groupby(["rating_reliability", "test"], sort=False))
    figure, panels = style.panels(len(by_panel), len(_TITLES), 2.6, sharex=True, sharey=True)
    for axes, ((reliability, test), curves) in zip(panels, by_panel, strict=True):
        _draw_curves(axes, curves, target)
        axes.set(title=f"{_TITLES[test]}\nrating reliability {reliability:g}", ylim=(-0.02, 1.02))
        axes.set(xlabel="Participants", ylabel="Share of cohorts")
        axes.label_outer()
    marks.legend_above(figure, panels[0], name_of=design_in_full)
    return {"power_curves": figure}
