"""Pictures for checking the inputs: the images as the model sees them, and its filters."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from numpy.typing import NDArray

from perceptlab.models.expertise.gabor import Bank
from perceptlab.models.expertise.settings import Gabor
from perceptlab.plots import style
from perceptlab.plots.names import label, shorten

_CLASSES, _TRAIN, _TEST = 12, 12, 4


def contact_sheet(index: pd.DataFrame, images: dict[str, NDArray[Any]]) -> Figure:
    figure, panels = style.panels(max(len(images), 1), 2, 2.3)
    if not images:
        panels[0].text(
            0.5, 0.5, "Every data set is a table of features, with no images.", ha="center"
        )
        panels[0].set_axis_off()
    for axes, (name, pixels) in zip(panels, images.items(), strict=False):
        own = index[index["dataset"] == name].reset_index()
        classes = list(own[own["role"].isin(["train", "test"])].groupby("label"))
        shown, size = classes[:_CLASSES], pixels.shape[1]
        sheet = np.full((len(shown), size, _TRAIN + _TEST, size), 255, np.uint8)
        for row, (_, members) in enumerate(shown):
            for role, first, most in (("train", 0, _TRAIN), ("test", _TRAIN, _TEST)):
                for column, i in enumerate(members.index[members["role"] == role][:most], first):
                    sheet[row, :, column] = pixels[i] // 257
        axes.imshow(
            sheet.reshape(len(shown) * size, -1),
            vmin=0,
            vmax=255,
            extent=(0, _TRAIN + _TEST, len(shown), 0),
        )
        axes.add_patch(
            Rectangle((_TRAIN, 0), _TEST, len(shown), fill=False, color=style.ORANGE, clip_on=False)
        )
        axes.set_yticks(
            np.arange(len(shown)) + 0.5,
            [shorten(own, 20) for own, _ in shown],
            size="x-small",
        )
        axes.set_xticks([_TRAIN / 2, _TRAIN + _TEST / 2], ["train", "test"])
        more = f" ({len(shown)} of {len(classes)} classes)" if len(shown) < len(classes) else ""
        axes.set(title=label(name) + more, frame_on=False)
        axes.tick_params(length=0)
    return figure


def filter_bank(bank: Bank) -> Figure:
    across, down = bank.factors(np.array([bank.size // 2]))
    kernels = (down.swapaxes(2, 3) * across).real
    scales, orientations = kernels.shape[:2]
    figure = style.page(min(6.2 * scales / orientations + 0.9, 9))
    axes = figure.subplots()
    sheet = kernels.swapaxes(1, 2).reshape(scales * bank.size, -1)
    picture = axes.imshow(
        sheet, cmap="RdBu_r", vmin=-1, vmax=1, extent=(-0.5, orientations - 0.5, scales - 0.5, -0.5)
    )
    axes.set_xticks(range(orientations), [f"{angle:.4g}°" for angle in np.degrees(bank.angles)])
    axes.set_yticks(range(scales), [str(2 ** (scale + 1)) for scale in range(scales)])
    axes.set(xlabel="Direction of the wave", ylabel="Cycles across the image", frame_on=False)
    figure.colorbar(picture, label="Real part", shrink=0.6)
    return figure


def draw(
    index: pd.DataFrame, pictured: list[str], size: int, gabor: Gabor, images: Sequence[Path] = ()
) -> dict[str, Figure]:
    pixels = {
        name: np.load(file, mmap_mode="r") for name, file in zip(pictured, images, strict=True)
    }
    return {
        "contact_sheet": contact_sheet(index, pixels),
        "filter_bank": filter_bank(Bank(size, gabor)),
    }
