"""One experiment's scores, stimuli, reconstructions and features."""

from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from PIL import Image

from perceptlab.cost import rebuilds
from perceptlab.report import style
from perceptlab.report.style import MODEL_NAMES


def _by_condition(conditions: pd.DataFrame, patterns: pd.DataFrame) -> Figure:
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


def _stimuli(patterns: pd.DataFrame, order: list[str], folder: Path) -> Figure:
    drawn = {file.stem for file in folder.iterdir()}
    names = patterns[patterns["image"].isin(drawn)].groupby("condition")["image"].unique()[order]
    columns = [
        [
            np.asarray(Image.open(folder / f"{name}.png").resize((200, 200))) / 255
            for name in own[:3]
        ]
        for own in names
    ]
    figure = style.page(7.8 * len(columns[0]) / max(len(columns), 6) + 0.5)
    rebuilds.sheet(
        figure.subplots(), columns, [name.replace("_", ", ") for name in names.index], []
    )
    return figure


def draw(
    conditions: pd.DataFrame, patterns: pd.DataFrame, examples: Path, stimuli: Path
) -> dict[str, Figure]:
    names = list(conditions["condition"].unique())
    first = {name.replace("_", ", "): f"generated_{name}_00001" for name in names}
    shown = rebuilds.Examples([examples], first)
    return {
        "psnr": _by_condition(conditions, patterns),
        "stimuli": _stimuli(patterns, names, stimuli),
        "reconstructions": rebuilds.reconstructions(shown),
        "features": rebuilds.features(shown),
    }
