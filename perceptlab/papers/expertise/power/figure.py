"""Power by sample size."""

import pandas as pd
from matplotlib.figure import Figure

from perceptlab.plots import marks, style


def draw(power: pd.DataFrame, target: float) -> dict[str, Figure]:
    titles = {
        "interaction": "Interaction above 0",
        "trend": "Trend in r above 0",
        "strict_order": "Groups in strict order",
    }
    parts = list(power.groupby(["rating_reliability", "test"], sort=False))
    figure, grid = style.panels(len(parts), len(titles), 2.6, sharex=True, sharey=True)
    for axes, ((reliability, test), part) in zip(grid, parts, strict=True):
        error = part["monte_carlo_error"]
        part = part.assign(low=part["power"] - error, high=part["power"] + error)
        marks.intervals(
            axes,
            part,
            "n",
            "power",
            "",
            hue="design",
            native_scale=True,
            log_scale=(True, False),
            capsize=0,
        )
        axes.axhline(target, color=style.GREY, linestyle="--", linewidth=0.8)
        axes.set_xticks(part["n"].unique(), part["n"].unique(), rotation=45)
        axes.minorticks_off()
        axes.set(title=f"{titles[test]}\nrating reliability {reliability:g}", ylim=(-0.02, 1.02))
        axes.set(xlabel="Participants", ylabel="Share of cohorts")
        axes.label_outer()
    marks.legend_above(figure, grid[0])
    return {"power_curves": figure}
