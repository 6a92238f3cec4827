"""One experiment's scores, stimuli, reconstructions and features."""

from pathlib import Path

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure
from PIL import Image

from perceptlab.models.cost import rebuilds
from perceptlab.plots import marks, style
from perceptlab.plots.names import MODEL_NAMES, label


def _title(condition: str) -> str:
    return ", ".join(map(label, condition.split("_")))


def _by_condition(conditions: pd.DataFrame, patterns: pd.DataFrame) -> Figure:
    figure, panels = style.panels(len(MODEL_NAMES), 4, 2.6, sharey=True)
    for axes, (model, title) in zip(panels, MODEL_NAMES.items(), strict=True):
        own, dots = conditions[conditions["model"] == model], patterns[patterns["model"] == model]
        dots = dots.merge(own[["condition", "factor_1", "factor_2"]])
        colours = {key: marks.looks(own["factor_2"])[key] for key in ("hue_order", "palette")}
        order = list(own["factor_1"].unique())
        sns.stripplot(
            dots,
            x="factor_1",
            y="psnr",
            hue="factor_2",
            order=order,
            dodge=True,
            jitter=0.2,
            size=2.5,
            alpha=0.35,
            legend=False,
            ax=axes,
            **colours,
        )
        marks.intervals(
            axes,
            own,
            "factor_1",
            "psnr",
            "",
            hue="factor_2",
            dodge=0.4,
            markeredgecolor="black",
            markeredgewidth=0.8,
            err_kws={"color": "black"},
            zorder=3,
        )
        axes.set(title=title, xlabel="", ylabel="")
        axes.set_xticks(range(len(order)), list(map(label, order)))
    panels[0].set_ylabel("PSNR (dB); higher is cheaper")
    by_frequency = "low" in set(conditions["factor_2"])
    marks.legend_above(figure, panels[0], title="Spatial frequency" if by_frequency else None)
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
    figure = style.page(7 * len(columns[0]) / max(len(columns), 5) + 0.5)
    titles = [_title(name).replace(", ", ",\n") for name in names.index]
    rebuilds.sheet(figure.subplots(), columns, titles, [], interpolation="bilinear")
    return figure


def draw(
    conditions: pd.DataFrame, patterns: pd.DataFrame, examples: Path, stimuli: Path
) -> dict[str, Figure]:
    names = list(conditions["condition"].unique())
    first = {_title(name): f"generated_{name}_00001" for name in names}
    shown = rebuilds.Examples([examples], first.items())
    return {
        "psnr": _by_condition(conditions, patterns),
        "stimuli": _stimuli(patterns, names, stimuli),
        "reconstructions": rebuilds.reconstructions(shown),
        "features": rebuilds.features(shown),
    }
