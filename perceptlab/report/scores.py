"""PSNR by condition, the ranking of the user's pictures, and their animals' choices."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from perceptlab.report import style
from perceptlab.report.style import MODEL_NAMES


def by_condition(conditions: pd.DataFrame, patterns: pd.DataFrame) -> Figure:
    figure, panels = style.panels(len(MODEL_NAMES), 4, 2.6)
    for axes, (model, title) in zip(panels, MODEL_NAMES.items(), strict=True):
        own, dots = conditions[conditions["model"] == model], patterns[patterns["model"] == model]
        for number, (level, line) in enumerate(own.groupby("factor_2", sort=False)):
            look, places = style.series(number), np.arange(len(line)) + 0.3 * (number - 0.5)
            for place, condition in zip(places, line["condition"], strict=True):
                values = dots.loc[dots["condition"] == condition, "psnr"]
                spread = place + np.linspace(-0.09, 0.09, len(values))
                axes.plot(spread, values, ".", color=look["color"], alpha=0.35, markeredgewidth=0)
            style.intervals(
                axes,
                places,
                line,
                "psnr",
                "",
                label=level,
                ecolor="black",
                markeredgecolor="black",
                **look,
            )
        axes.set_xticks(range(len(line)), line["factor_1"])
        axes.set(title=title, xlim=(-0.5, len(line) - 0.5))
    panels[0].set_ylabel("PSNR (dB); higher is cheaper")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=2)
    return figure


def extremes(ranking: pd.DataFrame, most: int) -> pd.DataFrame:
    """ICA's rows for the cheapest and the dearest pictures, at most `most` in all."""
    own = ranking[ranking["model"] == "ica"]
    return own if len(own) <= most else pd.concat([own.head(most // 2), own.tail(most // 2)])


def ranking(table: pd.DataFrame) -> Figure:
    shown, count = extremes(table, 40)["image"], table["image"].nunique()
    figure = style.page(1.4 + 0.17 * len(shown))
    axes, places = figure.subplots(), np.arange(len(shown))
    for number, (model, label) in enumerate(MODEL_NAMES.items()):
        own = table[table["model"] == model].set_index("image").loc[shown]
        reach = (own["high"] - own["psnr"]).abs()
        axes.errorbar(
            own["psnr"], places, xerr=reach, linestyle="", label=label, **style.series(number)
        )
    axes.set_yticks(places, [style.shorten(name, 40) for name in shown])
    axes.grid(axis="y", linewidth=0.3)
    axes.set(xlabel="PSNR (dB); higher is cheaper", ylim=(len(shown) - 0.5, -0.5))
    if len(shown) < count:
        axes.axhline(len(shown) / 2 - 0.5, color="black", linestyle="--", linewidth=0.8)
        axes.set_title(f"The {len(shown) // 2} cheapest and dearest of {count} pictures")
    figure.legend(loc="outside upper center", ncols=4)
    return figure


def choices(pairs: pd.DataFrame, prediction: pd.DataFrame) -> Figure:
    figure, panels = style.panels(len(prediction), 4, 2.6, sharey=True)
    trials = pairs["chose_a"] + pairs["chose_b"]
    for number, (axes, fit) in enumerate(zip(panels, prediction.itertuples(), strict=True)):
        gap, colour = pairs[f"{fit.model}_difference"], style.COLOURS[number]
        x = np.linspace(-1.1, 1.1) * gap.abs().max()
        low, middle, high = (
            (1 + np.tanh(slope * x / 2)) / 2 for slope in (fit.slope_low, fit.slope, fit.slope_high)
        )
        axes.fill_between(x, low, high, color=colour, alpha=0.2, linewidth=0)
        axes.plot(x, middle, color=colour)
        axes.scatter(
            gap,
            pairs["chose_a"] / trials,
            4 + 26 * trials / trials.max(),
            color="black",
            alpha=0.6,
            linewidths=0,
        )
        axes.axhline(0.5, color=style.GREY, linewidth=0.6)
        reach = "" if np.isnan(fit.share_low) else f" ({fit.share_low:.2f} to {fit.share_high:.2f})"
        axes.set_title(f"{MODEL_NAMES[fit.model]}\ncheaper: {fit.share:.2f}{reach}", size="small")
        axes.set(xlabel="PSNR of a less b (dB)", ylim=(-0.03, 1.03))
    panels[0].set_ylabel("Share that chose a")
    return figure
