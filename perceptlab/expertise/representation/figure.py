"""The paper's Figure 4."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from perceptlab.expertise import published
from perceptlab.report import style

_LAYERS = {"net_input": "Net inputs", "activation": "Activations"}


def _planes(panel: Any, points: pd.DataFrame, components: list[int]) -> None:
    stages = list(points.groupby(["phase", "epoch"], sort=False))
    row = panel.subplots(1, len(stages), sharex=True, sharey=True)
    for axes, ((phase, epoch), stage) in zip(row, stages, strict=True):
        faces, objects = (stage[stage["side"] == side] for side in ("faces", "objects"))
        axes.plot(faces["x"], faces["y"], ".", color="0.75", markersize=3, markeredgewidth=0)
        for number, (_, own) in enumerate(objects.groupby("label")):
            axes.plot(
                own["x"],
                own["y"],
                linestyle="",
                markersize=3,
                markeredgewidth=0,
                **style.series(number),
            )
        axes.set_title(f"{phase.capitalize()}, epoch {epoch}", size="small")
        axes.set(aspect="equal", xlabel=f"PC {components[0]}")
        axes.locator_params(nbins=3)
    row[0].set_ylabel(f"PC {components[1]}")


def draw(points: pd.DataFrame, distances: pd.DataFrame, components: list[int]) -> dict[str, Figure]:
    figure, (*rows, bottom) = style.bands(2.2, 2.2, 2.9)
    objects = distances[distances["side"] == "objects"]
    for panel, axes, (layer, title) in zip(
        rows, bottom.subplots(1, 2), _LAYERS.items(), strict=True
    ):
        _planes(panel, points[points["layer"] == layer], components)
        name = style.shorten(objects["category"].iloc[0])
        panel.suptitle(
            f"{title}: {name} in colour, faces in grey", x=0.005, ha="left", weight="bold"
        )

        own = objects[objects["layer"] == layer]
        places = np.arange(len(own))
        for number, (kind, values) in enumerate(
            (("between", published.BETWEEN_CLASSES), ("within", published.WITHIN_CLASSES))
        ):
            style.intervals(
                axes, places, own, kind, label=f"{kind} classes", **style.series(number)
            )
            if layer == "net_input" and list(own["epoch"][-2:]) == [5, 200]:
                style.published(
                    axes, places[-2:], values, f"published, {kind}", color=style.COLOURS[number]
                )
        axes.set_xticks(places, [f"{row.phase}\n{row.epoch}" for row in own.itertuples()])
        axes.set(title=title, xlabel="Epoch", ylabel="Distance among objects", ylim=(0, None))
    bottom.legend(*bottom.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    return {"representation": figure}
