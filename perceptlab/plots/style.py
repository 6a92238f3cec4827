"""The look that all figures share."""

import math
import textwrap
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.figure import Figure

from perceptlab.plots import names
from perceptlab.plots.settings import Figures

# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9")
BLUE, ORANGE, _, RED = COLOURS[:4]
GREY = "#707070"
MARKERS = "os^DvP*X<>"
_OPTIONS: Any = {
    ".png": {"pil_kwargs": {"compress_level": 3}},
    ".pdf": {"metadata": {"CreationDate": None}},
    ".svg": {"metadata": {"Date": None}},
}


def use(settings: Figures) -> None:
    size = settings.font_size
    options: Any = {
        "font.size": size,
        **dict.fromkeys(("axes.titlesize", "figure.labelsize"), size),
        **dict.fromkeys(("xtick.labelsize", "ytick.labelsize", "legend.fontsize"), size - 1),
        "figure.titlesize": size + 1,
        "savefig.dpi": settings.dpi,
        "figure.figsize": (settings.width, settings.width),
        "svg.fonttype": "none",  # Text stays editable.
        "svg.hashsalt": "",  # Otherwise each file gets random names inside.
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
        "figure.constrained_layout.h_pad": 0.06,
        "figure.constrained_layout.w_pad": 0.06,
        "lines.markersize": 4,
        "lines.linewidth": 1.2,
        "image.cmap": "gray",
        "image.interpolation": "none",
        "pdf.fonttype": 42,
        "text.parse_math": False,  # Users' names stay text, dollar signs and all.
    }
    mpl.rcParams.update(options)
    names.use(settings.names)
    np.random.seed(0)  # noqa: NPY002 (seaborn's jitter draws from here)


def page(height: float) -> Figure:
    return Figure(figsize=(mpl.rcParams["figure.figsize"][0], height), layout="constrained")


def bands(*heights: float) -> tuple[Figure, list[Any]]:
    """A figure of full-width parts, one above the other, with these heights in inches."""
    figure = page(sum(heights) + 0.2)
    return figure, list(
        figure.subfigures(len(heights), 1, squeeze=False, height_ratios=heights).flat
    )


def panels(count: int, most_columns: int, height: float, **shared: Any) -> tuple[Figure, list[Any]]:
    """A figure of `count` panels, in rows of the given height."""
    columns = min(count, most_columns)
    rows = math.ceil(count / columns)
    figure = page(rows * height + 0.5)
    axes = list(figure.subplots(rows, columns, squeeze=False, **shared).flat)
    for unused in axes[count:]:
        unused.remove()
    return figure, axes[:count]


def published(axes: Any, x: Any, y: Any, label: str = "published", **look: Any) -> None:
    axes.plot(
        x,
        y,
        **({"marker": "*", "color": RED} | look),
        markersize=10,
        linestyle="",
        label=label,
        clip_on=False,
        zorder=4,
    )


def save(figure: Any, files: Iterable[Path], data: str) -> None:
    """Write each kind of file, with a line that says what data the figure shows."""
    lines = textwrap.wrap(f"Data: {names.prose(data)}.", int(17 * figure.get_figwidth()))
    figure.text(
        0.005, 0.03 / figure.get_figheight(), "\n".join(lines), size=7, color=GREY, va="bottom"
    )
    foot = (0.05 + 0.12 * len(lines)) / figure.get_figheight()
    figure.get_layout_engine().set(rect=(0, foot, 1, 1 - foot))
    # Lay out here, or each savefig would do it again. Panels of a fixed shape move once
    # they have room, so they need a second pass.
    for _ in range(1 + any(axes.get_aspect() != "auto" for axes in figure.axes)):
        figure.get_layout_engine().execute(figure)
    figure.set_layout_engine(None)
    # The layout solver's last digits vary from run to run, and would change the files.
    for part in figure.subfigs:
        part.bbox_relative.set_points(part.bbox_relative.get_points().astype("f4").astype(float))
    for axes in figure.axes:
        axes.set_position(np.float32(axes.get_position(original=True).bounds).tolist())
    for file in files:
        figure.savefig(file, **_OPTIONS[file.suffix])


def save_all(paths: Mapping[str, Path], figures: Mapping[str, Figure], data: str) -> None:
    for name, figure in figures.items():
        save(figure, [paths[n] for n in (name, f"{name}_pdf", f"{name}_svg") if n in paths], data)
