"""The paper's Figure 4."""

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure

from perceptlab.papers.expertise import published
from perceptlab.plots import marks, style
from perceptlab.plots.names import label

_PHASES = {"faces": "faces", "objects": "obj."}
_LAYERS = {"net_input": "Net inputs", "activation": "Activations"}


def draw(
    points: pd.DataFrame,
    distances: pd.DataFrame,
    separation: pd.DataFrame,
    components: list[int],
    stand_ins: published.StandIns,
) -> dict[str, Figure]:
    """A band of planes for each layer. Below are each layer's distances, and the separation."""
    distances = distances[distances["side"] == "objects"]
    category = distances["category"].iloc[0]
    snapshots = distances[["phase", "epoch"]].drop_duplicates()
    last_epochs = list(snapshots["epoch"].iloc[-2:])
    as_published = stand_ins[category] == "cars" and last_epochs == published.DISTANCE_EPOCHS

    figure, bands = style.bands(2.2, 2.2, 2.9)
    bottom = bands[-1]
    bottom_panels = bottom.subplots(1, len(_LAYERS) + 1)
    for row, (layer, title) in enumerate(_LAYERS.items()):
        _draw_planes(bands[row], points[points["layer"] == layer], components)
        heading = f"{title}: {label(category)} in colour, faces in grey"
        bands[row].suptitle(heading, x=0.005, ha="left", weight="bold")

        axes = bottom_panels[row]
        _draw_distances(axes, distances[distances["layer"] == layer])
        if as_published and layer == "net_input":
            _draw_published_distances(axes, len(snapshots))
        _label_snapshots(axes, snapshots)
        axes.set(title=title, ylabel="Distance among objects", ylim=(0, None))
    marks.legend_above(bottom, bottom_panels[0], loc="outside lower center")
    _draw_separation(bottom_panels[-1], separation, snapshots)
    return {"representation": figure}


def _draw_planes(band: SubFigure, points: pd.DataFrame, components: list[int]) -> None:
    """A panel for each snapshot, with a dot for each training image."""
    across, up = components
    snapshots = list(points.groupby(["phase", "epoch"], sort=False))
    panels = band.subplots(1, len(snapshots), sharex=True, sharey=True)
    for axes, ((phase, epoch), plane) in zip(panels, snapshots, strict=True):
        faces = plane[plane["side"] == "faces"]
        objects = plane[plane["side"] == "objects"]
        dots = {"x": "x", "y": "y", "linewidth": 0, "legend": False, "ax": axes}
        sns.scatterplot(faces, color="0.75", s=4, **dots)
        sns.scatterplot(
            objects,
            hue="label",
            style="label",
            s=9,
            **dots,
            **marks.series_styles(objects["label"]),
        )
        axes.set_title(f"{phase.capitalize()}, epoch {epoch}", size="small")
        axes.set(aspect="equal", xlabel=f"PC {across}")
        axes.locator_params(nbins=3)
    panels[0].set_ylabel(f"PC {up}")


def _draw_distances(axes: Axes, distances: pd.DataFrame) -> None:
    """`distances` has a row for each snapshot."""
    series = []
    for kind in ("between", "within"):
        series.append(
            distances.assign(
                place=np.arange(len(distances)),
                kind=f"{kind} classes",
                distance=distances[kind],
                low=distances[f"{kind}_low"],
                high=distances[f"{kind}_high"],
            )
        )
    marks.intervals(axes, pd.concat(series), "place", "distance", "", hue="kind")


def _draw_published_distances(axes: Axes, snapshots: int) -> None:
    """The paper gives them for the last two snapshots."""
    places = np.arange(snapshots)[-2:]
    style.published(axes, places, published.BETWEEN_CLASSES, "published, between", color=style.BLUE)
    style.published(axes, places, published.WITHIN_CLASSES, "published, within", color=style.ORANGE)


def _draw_separation(axes: Axes, separation: pd.DataFrame, snapshots: pd.DataFrame) -> None:
    separation = separation.assign(
        place=separation.groupby("labels").cumcount(), labels=separation["labels"] + " labels"
    )
    marks.intervals(
        axes, separation, "place", "separation", "", hue="labels", palette=["black", "0.6"]
    )
    _label_snapshots(axes, snapshots)
    axes.set(title="Held-out images, all units", ylabel="Between / within classes")
    axes.legend(title=None)


def _label_snapshots(axes: Axes, snapshots: pd.DataFrame) -> None:
    ticks = [f"{_PHASES[row.phase]}\n{row.epoch}" for row in snapshots.itertuples()]
    axes.set_xticks(np.arange(len(ticks)), ticks)
    axes.set_xlabel("Epoch")
