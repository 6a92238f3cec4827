"""The ranking, and how the pictures at its ends were rebuilt."""

from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from perceptlab.cost import rebuilds
from perceptlab.report import marks, style
from perceptlab.report.style import MODEL_NAMES


def _extremes(ranking: pd.DataFrame, most: int) -> pd.DataFrame:
    """ICA's rows for the cheapest and the dearest pictures, at most `most` in all."""
    own = ranking[ranking["model"] == "ica"]
    return own if len(own) <= most else pd.concat([own.head(most // 2), own.tail(most // 2)])


def _ranking(table: pd.DataFrame) -> Figure:
    shown, count = _extremes(table, 40)["image"], table["image"].nunique()
    figure = style.page(1.4 + 0.17 * len(shown))
    axes, places = figure.subplots(), np.arange(len(shown))
    own = pd.DataFrame({"image": shown}).merge(table).replace({"model": MODEL_NAMES})
    order = list(MODEL_NAMES.values())
    marks.intervals(
        axes,
        own,
        "image",
        "psnr",
        "",
        hue="model",
        across=True,
        linestyle="none",
        capsize=0,
        **marks.looks(order),
    )
    axes.set_yticks(places, [style.shorten(name, 40) for name in shown])
    axes.grid(axis="y", linewidth=0.3)
    axes.set(xlabel="PSNR (dB); higher is cheaper", ylabel="", ylim=(len(shown) - 0.5, -0.5))
    if len(shown) < count:
        axes.axhline(len(shown) / 2 - 0.5, color="black", linestyle="--", linewidth=0.8)
        axes.set_title(f"The {len(shown) // 2} cheapest and dearest of {count} pictures")
    marks.legend_above(figure, axes)
    return figure


def draw(ranking: pd.DataFrame, examples: list[Path]) -> dict[str, Figure]:
    ends = _extremes(ranking, 6)
    shown = rebuilds.Examples(examples, dict(zip(ends["image"], ends["sha256"], strict=True)))
    return {
        "ranking": _ranking(ranking),
        "extremes": rebuilds.reconstructions(shown),
        "learnt": rebuilds.features(shown),
    }
