"""Power by sample size."""

import pandas as pd
from matplotlib.figure import Figure

from perceptlab.report import style


def draw(power: pd.DataFrame, target: float) -> dict[str, Figure]:
    titles = {
        "interaction": "Interaction above 0",
        "trend": "Trend in r above 0",
        "strict_order": "Groups in strict order",
    }
    parts = list(power.groupby(["rating_reliability", "test"], sort=False))
    figure, grid = style.panels(len(parts), len(titles), 2.6, sharex=True, sharey=True)
    for axes, ((reliability, test), part) in zip(grid, parts, strict=True):
        lines = {}
        for number, (design, own) in enumerate(part.groupby("design", sort=False)):
            lines[design] = axes.errorbar(
                own["n"], own["power"], own["monte_carlo_error"], **style.series(number)
            )
        axes.axhline(target, color=style.GREY, linestyle="--", linewidth=0.8)
        axes.set_xscale("log")
        axes.set_xticks(own["n"], own["n"], rotation=45)
        axes.minorticks_off()
        axes.set(title=f"{titles[test]}\nrating reliability {reliability:g}", ylim=(-0.02, 1.02))
        axes.set(xlabel="Participants", ylabel="Share of cohorts")
        axes.label_outer()
    figure.legend(lines.values(), lines, loc="outside upper center", ncols=4)
    return {"power_curves": figure}
