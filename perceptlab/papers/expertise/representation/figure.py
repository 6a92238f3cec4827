"""The paper's Figure 4."""

from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from perceptlab.papers.expertise import published
from perceptlab.plots import marks, style
from perceptlab.plots.names import label

_PHASES = {"faces": "faces", "objects": "obj."}
_LAYERS = {"net_input": "Net inputs", "activation": "Activations"}


def _planes(panel: Any, points: pd.DataFrame, components: list[int]) -> None:
    stages = list(points.groupby(["phase", "epoch"], sort=False))
    row = panel.subplots(1, len(stages), sharex=True, sharey=True)
    for axes, ((phase, epoch), stage) in zip(row, stages, strict=True):
        faces, objects = (stage[stage["side"] == side] for side in ("faces", "objects"))
        dots = {"x": "x", "y": "y", "linewidth": 0, "legend": False, "ax": axes}
        sns.scatterplot(faces, color="0.75", s=4, **dots)
        sns.scatterplot(
            objects, hue="label", style="label", s=9, **dots, **marks.looks(objects["label"])
        )
        axes.set_title(f"{phase.capitalize()}, epoch {epoch}", size="small")
        axes.set(aspect="equal", xlabel=f"PC {components[0]}")
        axes.locator_params(nbins=3)
    row[0].set_ylabel(f"PC {components[1]}")


def draw(
    points: pd.DataFrame,
    distances: pd.DataFrame,
    separation: pd.DataFrame,
    components: list[int],
    stand_ins: published.StandIns,
) -> dict[str, Figure]:
    figure, (*rows, bottom) = style.bands(2.2, 2.2, 2.9)
    objects = distances[distances["side"] == "objects"]
    *raw, judged = bottom.subplots(1, 3)
    are_cars = stand_ins[objects["category"].iloc[0]] == "cars"
    for panel, axes, (layer, title) in zip(rows, raw, _LAYERS.items(), strict=True):
        _planes(panel, points[points["layer"] == layer], components)
        name = label(objects["category"].iloc[0])
        panel.suptitle(
            f"{title}: {name} in colour, faces in grey", x=0.005, ha="left", weight="bold"
        )

        own = objects[objects["layer"] == layer]
        places = np.arange(len(own))
        both = pd.concat(
            own.assign(
                place=places,
                kind=f"{kind} classes",
                distance=own[kind],
                low=own[f"{kind}_low"],
                high=own[f"{kind}_high"],
            )
            for kind in ("between", "within")
        )
        marks.intervals(axes, both, "place", "distance", "", hue="kind")
        if (
            layer == "net_input"
            and are_cars
            and list(own["epoch"][-2:]) == published.DISTANCE_EPOCHS
        ):
            style.published(
                axes, places[-2:], published.BETWEEN_CLASSES, "published, between", color=style.BLUE
            )
            style.published(
                axes, places[-2:], published.WITHIN_CLASSES, "published, within", color=style.ORANGE
            )
        axes.set_xticks(
            places, stages := [f"{_PHASES[row.phase]}\n{row.epoch}" for row in own.itertuples()]
        )
        axes.set(title=title, xlabel="Epoch", ylabel="Distance among objects", ylim=(0, None))
    marks.legend_above(bottom, bottom.axes[0], loc="outside lower center")
    separation = separation.assign(
        place=separation.groupby("labels").cumcount(), labels=separation["labels"] + " labels"
    )
    marks.intervals(
        judged, separation, "place", "separation", "", hue="labels", palette=["black", "0.6"]
    )
    judged.set_xticks(places, stages)
    judged.set(
        title="Held-out images, all units", xlabel="Epoch", ylabel="Between / within classes"
    )
    judged.legend(title=None)
    return {"representation": figure}
