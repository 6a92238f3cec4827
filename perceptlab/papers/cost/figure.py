"""One experiment's scores, stimuli, reconstructions and features."""

import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

from perceptlab.models.cost import rebuilds
from perceptlab.papers.cost.designs import pattern_name
from perceptlab.plots import marks, style
from perceptlab.plots.names import MODEL_NAMES, term_label
from perceptlab.plots.sheets import Tile, draw_sheet

_STIMULI_PER_CONDITION = 3
_THUMBNAIL_SIZE = (200, 200)


def draw(
    conditions: pd.DataFrame, patterns: pd.DataFrame, examples: Path, stimuli: Path
) -> dict[str, Figure]:
    names = list(conditions["condition"].unique())
    first_patterns = {_title(name): pattern_name(name, 0) for name in names}
    shown = rebuilds.Examples([examples], first_patterns.items())
    return {
        "psnr": _psnr_figure(conditions, patterns),
        "stimuli": _stimuli_figure(patterns, names, stimuli),
        "reconstructions": rebuilds.reconstructions(shown),
        "features": rebuilds.features(shown),
    }


def _title(condition: str) -> str:
    return ", ".join(term_label(level) for level in condition.split("_"))


def _psnr_figure(conditions: pd.DataFrame, patterns: pd.DataFrame) -> Figure:
    figure, panels = style.panels(len(MODEL_NAMES), 4, 2.6, sharey=True)
    for axes, (model, title) in zip(panels, MODEL_NAMES.items(), strict=True):
        model_conditions = conditions[conditions["model"] == model]
        model_patterns = patterns[patterns["model"] == model]
        _psnr_panel(axes, model_conditions, model_patterns, title)
    panels[0].set_ylabel("PSNR (dB); higher is cheaper")
    by_frequency = "low" in set(conditions["factor_2"])
    marks.legend_above(figure, panels[0], title="Spatial frequency" if by_frequency else None)
    return figure


def _psnr_panel(axes: Axes, conditions: pd.DataFrame, patterns: pd.DataFrame, title: str) -> None:
    """One model's PSNR: a dot for each pattern, and each condition's mean with its interval."""
    levels = list(conditions["factor_1"].unique())
    looks = marks.series_styles(conditions["factor_2"])
    sns.stripplot(
        patterns.merge(conditions[["condition", "factor_1", "factor_2"]]),
        x="factor_1",
        y="psnr",
        hue="factor_2",
        order=levels,
        hue_order=looks["hue_order"],
        palette=looks["palette"],
        dodge=True,
        jitter=0.2,
        size=2.5,
        alpha=0.35,
        legend=False,
        ax=axes,
    )
    marks.intervals(
        axes,
        conditions,
        "factor_1",
        "psnr",
        prefix="",
        hue="factor_2",
        dodge=0.4,
        markeredgecolor="black",
        markeredgewidth=0.8,
        err_kws={"color": "black"},
        zorder=3,
    )
    axes.set(title=title, xlabel="", ylabel="")
    axes.set_xticks(range(len(levels)), [term_label(level) for level in levels])


def _stimuli_figure(patterns: pd.DataFrame, conditions: list[str], archive: Path) -> Figure:
    """A column for each condition, with the first few of its patterns that the zip file holds."""
    folder = zipfile.Path(archive)
    in_folder = patterns["image"].isin({file.stem for file in folder.iterdir()})
    names_by_condition = patterns[in_folder].groupby("condition")["image"].unique()
    columns = []
    for condition in conditions:
        names = names_by_condition[condition][:_STIMULI_PER_CONDITION]
        columns.append([_thumbnail(folder / f"{name}.png") for name in names])

    figure = style.page(7 * len(columns[0]) / max(len(columns), 5) + 0.5)
    titles = [_title(condition).replace(", ", ",\n") for condition in conditions]
    draw_sheet(figure.subplots(), columns, titles, [], interpolation="bilinear")
    return figure


def _thumbnail(file: zipfile.Path) -> Tile:
    with file.open("rb") as stored, Image.open(stored) as picture:
        return np.asarray(picture.resize(_THUMBNAIL_SIZE), np.float64) / 255.0
