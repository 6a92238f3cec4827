"""Pictures for checking the inputs: the images as the model sees them, and its filters."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from numpy.typing import NDArray

from perceptlab.models.expertise.gabor import Bank
from perceptlab.models.expertise.settings import Gabor
from perceptlab.plots import style
from perceptlab.plots.names import label, shorten

_MOST_CLASSES = 12
_TRAIN_COLUMNS = 12
_TEST_COLUMNS = 4
_COLUMNS = _TRAIN_COLUMNS + _TEST_COLUMNS
_LONGEST_LABEL = 20
_WHITE = 255
_TO_8_BITS = 257  # The divisor that takes 65,535 to 255.


def draw(
    index: pd.DataFrame, pictured: list[str], size: int, gabor: Gabor, images: Sequence[Path] = ()
) -> dict[str, Figure]:
    """`images` has a file of pixels for each of the `pictured` data sets."""
    pixels = {
        name: np.load(file, mmap_mode="r") for name, file in zip(pictured, images, strict=True)
    }
    return {
        "contact_sheet": _contact_sheet(index, pixels),
        "filter_bank": _filter_bank(Bank(size, gabor)),
    }


def _contact_sheet(index: pd.DataFrame, pixels: dict[str, NDArray[np.uint16]]) -> Figure:
    """A panel for each data set, whose `pixels` are image x row x column."""
    figure, panels = style.panels(max(len(pixels), 1), 2, 2.3)
    if not pixels:
        (axes,) = panels
        axes.text(0.5, 0.5, "Every data set is a table of features, with no images.", ha="center")
        axes.set_axis_off()
        return figure

    for axes, name in zip(panels, pixels, strict=True):
        images = index[index["dataset"] == name].reset_index()
        _draw_dataset(axes, name, images, pixels[name])
    return figure


def _draw_dataset(axes: Axes, name: str, images: pd.DataFrame, pixels: NDArray[np.uint16]) -> None:
    """The index of `images` gives each one's place in `pixels`."""
    sampled = images[images["role"].isin(["train", "test"])]
    classes = list(sampled.groupby("label"))
    shown = dict(classes[:_MOST_CLASSES])
    rows = len(shown)

    sheet = _tile_classes(list(shown.values()), pixels)
    axes.imshow(sheet, vmin=0, vmax=_WHITE, extent=(0, _COLUMNS, rows, 0))
    around_test_images = Rectangle(
        (_TRAIN_COLUMNS, 0), _TEST_COLUMNS, rows, fill=False, color=style.ORANGE, clip_on=False
    )
    axes.add_patch(around_test_images)

    row_labels = [shorten(class_name, _LONGEST_LABEL) for class_name in shown]
    axes.set_yticks(np.arange(rows) + 0.5, row_labels, size="x-small")
    axes.set_xticks([_TRAIN_COLUMNS / 2, _TRAIN_COLUMNS + _TEST_COLUMNS / 2], ["train", "test"])
    title = label(name)
    if rows < len(classes):
        title += f" ({rows} of {len(classes)} classes)"
    axes.set(title=title, frame_on=False)
    axes.tick_params(length=0)


def _tile_classes(classes: list[pd.DataFrame], pixels: NDArray[np.uint16]) -> NDArray[np.uint8]:
    """One picture with a row for each class: its training images, and then its test images."""
    size = pixels.shape[1]
    sheet = np.full((len(classes), size, _COLUMNS, size), _WHITE, np.uint8)
    for row, images in enumerate(classes):
        train = images.index[images["role"] == "train"][:_TRAIN_COLUMNS]
        test = images.index[images["role"] == "test"][:_TEST_COLUMNS]
        for column, image in enumerate(train):
            sheet[row, :, column] = pixels[image] // _TO_8_BITS
        for column, image in enumerate(test, start=_TRAIN_COLUMNS):
            sheet[row, :, column] = pixels[image] // _TO_8_BITS
    return sheet.reshape(len(classes) * size, -1)


def _filter_bank(bank: Bank) -> Figure:
    """The real part of each kernel at the image's centre, with a row for each scale."""
    centre = np.array([bank.size // 2])
    across, down = bank.factors(centre)
    kernels = (down.swapaxes(2, 3) * across).real  # scale x orientation x row x column
    scales, orientations = kernels.shape[:2]
    sheet = kernels.swapaxes(1, 2).reshape(scales * bank.size, -1)

    figure = style.page(min(6.2 * scales / orientations + 0.9, 9))
    axes = figure.subplots()
    extent = (-0.5, orientations - 0.5, scales - 0.5, -0.5)
    picture = axes.imshow(sheet, cmap="RdBu_r", vmin=-1, vmax=1, extent=extent)
    axes.set_xticks(range(orientations), [f"{angle:.4g}°" for angle in np.degrees(bank.angles)])
    axes.set_yticks(range(scales), [str(2 ** (scale + 1)) for scale in range(scales)])
    axes.set(xlabel="Direction of the wave", ylabel="Cycles across the image", frame_on=False)
    figure.colorbar(picture, label="Real part", shrink=0.6)
    return figure
