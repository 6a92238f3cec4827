"""The ranking, the pictures at its ends, the measures, and where two models disagree."""

from pathlib import Path

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from perceptlab.models.cost import rebuilds
from perceptlab.plots import marks, style
from perceptlab.plots.names import MODEL_NAMES, label, shorten

_PAIRS = 6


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
    axes.set_yticks(places, [shorten(name, 40) for name in shown])
    axes.grid(axis="y", linewidth=0.3)
    axes.set(xlabel="PSNR (dB); higher is cheaper", ylabel="", ylim=(len(shown) - 0.5, -0.5))
    if len(shown) < count:
        axes.axhline(len(shown) / 2 - 0.5, color="black", linestyle="--", linewidth=0.8)
        axes.set_title(f"The {len(shown) // 2} cheapest and dearest of {count} pictures")
    marks.legend_above(figure, axes)
    return figure


def _correlations(table: pd.DataFrame) -> Figure:
    matrix = table.set_index("measure").rename(index=label, columns=label)
    figure = style.page(min(2.2 + 0.28 * len(matrix), 9))
    sns.heatmap(
        matrix.astype(float),
        cmap="RdBu_r",
        vmin=-1,
        vmax=1,
        annot=len(matrix) <= 20,
        fmt=".2f",
        annot_kws={"size": "x-small"},
        cbar_kws={"label": "Rank correlation over your pictures"},
        ax=(axes := figure.subplots()),
    )
    axes.set_ylabel("")
    axes.set_xticklabels(axes.get_xticklabels(), rotation=40, ha="right", rotation_mode="anchor")
    return figure


def _disagreements(measures: pd.DataFrame, pairs: pd.DataFrame, compare: list[str]) -> Figure:
    figure, points = style.page(3.6), measures.set_index("image")[compare]
    axes = figure.subplots()
    sns.scatterplot(points, x=compare[0], y=compare[1], color="0.6", s=12, linewidth=0, ax=axes)
    for number, pair in enumerate(pairs.head(_PAIRS).itertuples(), start=1):
        ends = points.loc[[pair.image_a, pair.image_b]].to_numpy().T
        name = f"{number}. {shorten(pair.image_a, 22)}, {shorten(pair.image_b, 22)}"
        axes.plot(
            *ends, color=style.COLOURS[number - 1], marker=style.MARKERS[number - 1], label=name
        )
    axes.set(
        **{
            side: label(name) + ": PSNR (dB)" * (name in MODEL_NAMES)
            for side, name in zip(("xlabel", "ylabel"), compare, strict=True)
        }
    )
    if pairs.empty:
        axes.set_title("The two agree on every pair.")
    else:
        axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    return figure


def draw(
    ranking: pd.DataFrame,
    measures: pd.DataFrame,
    correlations: pd.DataFrame,
    disagreements: pd.DataFrame,
    examples: list[Path],
    compare: list[str],
) -> dict[str, Figure]:
    checksums = dict(zip(ranking["image"], ranking["sha256"], strict=True))

    def stored(names: pd.Series) -> rebuilds.Examples:
        return rebuilds.Examples(examples, [(name, checksums[name]) for name in names])

    shown, pairs = stored(_extremes(ranking, 6)["image"]), disagreements.head(_PAIRS)
    numbers = [f"Pair {n + 1}" for n in range(len(pairs))]
    return {
        "ranking": _ranking(ranking),
        "extremes": rebuilds.reconstructions(shown),
        "learnt": rebuilds.features(shown),
        "measures": _correlations(correlations),
        "disagreements": _disagreements(measures, disagreements, compare),
        "next_pairs": rebuilds.side_by_side(
            [stored(pairs[side])["seen"] for side in ("image_a", "image_b")],
            numbers,
            [f"Higher for\n{label(name)}" for name in compare],
        ),
    }
