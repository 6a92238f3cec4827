"""The ranking, the pictures at its ends, the measures, and where two models disagree."""

import math
from pathlib import Path

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from perceptlab.lab.preference.pictures.settings import SPARSITY_PREFIX
from perceptlab.models.cost import rebuilds
from perceptlab.plots import marks, sheets, style
from perceptlab.plots.names import MODEL_NAMES, shorten, term_label

_MOST_RANKED = 40
_MOST_REBUILT = 6
_MOST_PAIRS = 6
_MOST_LAYERS = 20  # A deeper network shows every second layer, or every third, and so on.
_MOST_MEASURES = 60


def draw(
    ranking: pd.DataFrame,
    measures: pd.DataFrame,
    correlations: pd.DataFrame,
    disagreements: pd.DataFrame,
    examples: list[Path],
) -> dict[str, Figure]:
    checksums = dict(zip(ranking["image"], ranking["sha256"], strict=True))

    def load_examples(images: pd.Series) -> rebuilds.Examples:
        return rebuilds.Examples(examples, [(image, checksums[image]) for image in images])

    extremes = load_examples(_extremes(ranking, _MOST_REBUILT))
    pairs = disagreements.head(_MOST_PAIRS)
    differences = pairs.filter(regex="_difference$")
    compare = [name.removesuffix("_difference") for name in differences]
    second_is = "Lower" if (differences.iloc[:, 1] > 0).any() else "Higher"
    return {
        "ranking": _draw_ranking(ranking),
        "extremes": rebuilds.reconstructions(extremes),
        "measures": _draw_correlations(correlations),
        "disagreements": _draw_disagreements(measures, pairs, compare),
        "next_pairs": sheets.side_by_side(
            [load_examples(pairs["image_a"])["seen"], load_examples(pairs["image_b"])["seen"]],
            [f"Pair {number}" for number in range(1, len(pairs) + 1)],
            [f"Higher for\n{term_label(compare[0])}", f"{second_is} for\n{term_label(compare[1])}"],
        ),
    }


def _extremes(ranking: pd.DataFrame, most: int) -> pd.Series:
    """The names of ICA's cheapest and dearest pictures, at most `most` in all."""
    images = ranking.loc[ranking["model"] == "ica", "image"]
    if len(images) <= most:
        return images
    return pd.concat([images.head(most // 2), images.tail(most // 2)])


def _draw_ranking(ranking: pd.DataFrame) -> Figure:
    shown = _extremes(ranking, _MOST_RANKED)
    scores = pd.DataFrame({"image": shown}).merge(ranking).replace({"model": MODEL_NAMES})
    figure = style.page(1.4 + 0.17 * len(shown))
    axes = figure.subplots()
    marks.intervals(
        axes,
        scores,
        "image",
        "psnr",
        "",
        hue="model",
        across=True,
        linestyle="none",
        capsize=0,
        **marks.series_styles(list(MODEL_NAMES.values())),
    )
    axes.set_yticks(np.arange(len(shown)), [shorten(image, 40) for image in shown])
    axes.grid(axis="y", linewidth=0.3)
    axes.set(xlabel="PSNR (dB); higher is cheaper", ylabel="", ylim=(len(shown) - 0.5, -0.5))
    picture_count = ranking["image"].nunique()
    if len(shown) < picture_count:
        axes.axhline(len(shown) / 2 - 0.5, color="black", linestyle="--", linewidth=0.8)
        axes.set_title(f"The {len(shown) // 2} cheapest and dearest of {picture_count} pictures")
    marks.legend_above(figure, axes)
    return figure


def _measures_to_show(names: pd.Index) -> pd.Index:
    layers = names[names.str.startswith(SPARSITY_PREFIX)]
    step = max(math.ceil(len(layers) / _MOST_LAYERS), 1)
    skipped_layers = layers.difference(layers[::step])
    return names.drop(skipped_layers)[:_MOST_MEASURES]


def _draw_correlations(correlations: pd.DataFrame) -> Figure:
    """A row for each measure, and a column for each model and baseline."""
    matrix = correlations.set_index("measure")
    matrix = matrix.loc[_measures_to_show(matrix.index), list(MODEL_NAMES)]
    matrix = matrix.rename(index=term_label, columns=term_label)
    figure = style.page(0.9 + 0.16 * len(matrix))
    axes = figure.subplots()
    sns.heatmap(
        matrix.astype(float),
        cmap="RdBu_r",
        vmin=-1,
        vmax=1,
        annot=True,
        yticklabels=True,
        fmt=".2f",
        annot_kws={"size": "x-small"},
        cbar_kws={"label": "Rank correlation over your pictures"},
        ax=axes,
    )
    axes.set_ylabel("")
    axes.xaxis.tick_top()
    if len(matrix) < len(correlations):
        axes.set_xlabel(f"{len(matrix)} of the {len(correlations)} rows of correlations.csv")
    return figure


def _draw_disagreements(measures: pd.DataFrame, pairs: pd.DataFrame, compare: list[str]) -> Figure:
    """Every picture under the two models, with a line between the pictures of each pair."""
    first, second = compare
    points = measures.set_index("image")[compare]
    figure = style.page(3.6)
    axes = figure.subplots()
    sns.scatterplot(points, x=first, y=second, color="0.6", s=12, linewidth=0, ax=axes)
    for i, pair in enumerate(pairs.itertuples()):
        x, y = points.loc[[pair.image_a, pair.image_b]].to_numpy().T
        pair_label = f"{i + 1}. {shorten(pair.image_a, 22)}, {shorten(pair.image_b, 22)}"
        axes.plot(x, y, color=style.COLOURS[i], marker=style.MARKERS[i], label=pair_label)
    axes.set(xlabel=_axis_label(first), ylabel=_axis_label(second))
    if pairs.empty:
        axes.set_title("The two agree on every pair.")
    else:
        axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    return figure


def _axis_label(predictor: str) -> str:
    return (
        f"{term_label(predictor)}: PSNR (dB)" if predictor in MODEL_NAMES else term_label(predictor)
    )
