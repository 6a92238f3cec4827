"""The look that all figures share, their layouts, and how they are saved. Lengths are in inches."""

import math
import textwrap
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, cast

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from numpy.typing import ArrayLike

from perceptlab.plots import names
from perceptlab.plots.settings import Figures

# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
BLUE = "#0072B2"
ORANGE = "#E69F00"
GREEN = "#009E73"
RED = "#D55E00"
PURPLE = "#CC79A7"
SKY_BLUE = "#56B4E9"
COLOURS = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY_BLUE)
GREY = "#707070"
MARKERS = "os^DvP*X<>"

_FOOTER_CHARACTERS_PER_INCH = 17
_FOOTER_LINE_HEIGHT = 0.12
_FOOTER_MARGIN = 0.05
# With no date in it, a file is the same in every run.
_SAVE_OPTIONS: dict[str, dict[str, Any]] = {
    ".png": {"pil_kwargs": {"compress_level": 3}},
    ".pdf": {"metadata": {"CreationDate": None}},
    ".svg": {"metadata": {"Date": None}},
}


def use(settings: Figures) -> None:
    """Give this look to every figure that is drawn from now on."""
    font_size = settings.font_size
    options: Any = {
        "font.size": font_size,
        "axes.titlesize": font_size,
        "figure.labelsize": font_size,
        "xtick.labelsize": font_size - 1,
        "ytick.labelsize": font_size - 1,
        "legend.fontsize": font_size - 1,
        "figure.titlesize": font_size + 1,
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
    """An empty figure of the configured width."""
    width = mpl.rcParams["figure.figsize"][0]
    return Figure(figsize=(width, height), layout="constrained")


def bands(*heights: float) -> tuple[Figure, list[SubFigure]]:
    """A figure of full-width parts, one above the other, with these heights."""
    figure = page(sum(heights) + 0.2)
    parts = figure.subfigures(len(heights), 1, squeeze=False, height_ratios=heights)
    return figure, list(parts.flat)


def panels(
    count: int, most_columns: int, height: float, **sharing: Any
) -> tuple[Figure, list[Axes]]:
    """A figure of `count` panels, in rows of the given height. It takes `sharex` and `sharey`."""
    columns = min(count, most_columns)
    rows = math.ceil(count / columns)
    figure = page(rows * height + 0.5)
    axes = list(figure.subplots(rows, columns, squeeze=False, **sharing).flat)
    for unused in axes[count:]:
        unused.remove()
    return figure, axes[:count]


def published(
    axes: Axes, x: ArrayLike, y: ArrayLike, label: str = "published", **look: Any
) -> None:
    """Mark the values that a paper reports, by default with red stars."""
    options: dict[str, Any] = {"marker": "*", "color": RED, **look}
    axes.plot(x, y, **options, markersize=10, linestyle="", label=label, clip_on=False, zorder=4)


def _add_footer(figure: Figure, text: str) -> float:
    """Write small print at the bottom, and return the share of the height that it needs."""
    height = figure.get_figheight()
    lines = textwrap.wrap(text, int(_FOOTER_CHARACTERS_PER_INCH * figure.get_figwidth()))
    figure.text(0.005, 0.03 / height, "\n".join(lines), size=7, color=GREY, va="bottom")
    return (_FOOTER_MARGIN + _FOOTER_LINE_HEIGHT * len(lines)) / height


def _lay_out_once(figure: Figure, footer_share: float) -> None:
    """Place the panels above the footer for good, or each `savefig` would do it again."""
    engine = cast(ConstrainedLayoutEngine, figure.get_layout_engine())
    engine.set(rect=(0, footer_share, 1, 1 - footer_share))
    # Panels of a fixed shape move once they have room, so they need a second pass.
    has_fixed_shapes = any(axes.get_aspect() != "auto" for axes in figure.axes)
    engine.execute(figure)
    if has_fixed_shapes:
        engine.execute(figure)
    figure.set_layout_engine(None)


def _round_positions(figure: Figure) -> None:
    """The layout solver's last digits vary from run to run, and would change the files."""
    for part in figure.subfigs:
        corners = part.bbox_relative.get_points()
        part.bbox_relative.set_points(corners.astype(np.float32).astype(float))
    for axes in figure.axes:
        bounds = axes.get_position(original=True).bounds
        axes.set_position(np.array(bounds, np.float32).tolist())


def save(figure: Figure, files: Iterable[Path], data: str) -> None:
    """Write each kind of file, with a line that says what data the figure shows."""
    footer_share = _add_footer(figure, f"Data: {data}.")
    _lay_out_once(figure, footer_share)
    _round_positions(figure)
    for file in files:
        figure.savefig(file, **_SAVE_OPTIONS[file.suffix])


def save_all(paths: Mapping[str, Path], figures: Mapping[str, Figure], data: str) -> None:
    """Save each figure to those of the paths <name>, <name>_pdf and <name>_svg that are given."""
    for name, figure in figures.items():
        outputs = name, f"{name}_pdf", f"{name}_svg"
        files = [paths[output] for output in outputs if output in paths]
        save(figure, files, data)
