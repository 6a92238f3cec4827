"""List every image with its role, each data set with its origin, and the filters."""

import json
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd

from perceptlab.base.public_names import public_name
from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.gabor import Bank
from perceptlab.models.expertise.settings import Gabor

_IMAGE_COLUMNS = ("name", "label", "role", "copy_of", "sha256")
_PATH_COLUMNS = ("name", "copy_of")  # A page holds this table, and a manifest may hold any path.
_ROLES = ("train", "test", "spare", "novel", "copy", "unmatched", "short", "val")


def analyse(
    index: list[Path],
    categories: list[Path],
    origins: list[dict[str, str]],
    size: int,
    gabor: Gabor,
) -> dict[str, pd.DataFrame]:
    """`index`, `categories` and `origins` each have an item for every data set."""
    dataset_rows = []
    image_rows = []
    for origin, index_file, category_file in zip(origins, index, categories, strict=True):
        category = Category.load(category_file)
        images = _image_rows(index_file, category)
        image_rows += images
        dataset_rows.append(_dataset_row(origin, category, images))
    return {
        "datasets": pd.DataFrame(dataset_rows),
        "images": pd.DataFrame(image_rows),
        "filters": _filter_table(Bank(size, gabor)),
    }


def _image_rows(index_file: Path, category: Category) -> list[dict[str, str]]:
    """A row for each of a data set's images, and then for each of its unused files."""
    index = json.loads(index_file.read_text())
    entries = []
    for entry, role in zip(index["entries"], category.roles.tolist(), strict=True):
        entries.append(entry | {"role": role})
    for name, role in index["unused"].items():
        entries.append({"name": name, "role": role})

    rows = []
    for entry in entries:
        cells = {column: entry.get(column, "") for column in _IMAGE_COLUMNS}
        for column in _PATH_COLUMNS:
            cells[column] = public_name(cells[column])
        rows.append({"dataset": category.name, **cells})
    return rows


def _dataset_row(
    origin: dict[str, str], category: Category, images: list[dict[str, str]]
) -> dict[str, object]:
    counts = Counter(image["role"] for image in images)
    return {
        **origin,
        "classes": len(category.classes),
        **{role: counts[role] for role in _ROLES},
        "nearest_mean_accuracy": category.nearest_mean_accuracy(),
    }


def _filter_table(bank: Bank) -> pd.DataFrame:
    rows = []
    for scale, frequency in enumerate(bank.frequencies, start=1):
        for angle in np.degrees(bank.angles):
            rows.append(
                {
                    "scale": scale,
                    "degrees": angle,
                    "wavelength_pixels": 2 * np.pi / frequency,
                    "sd_pixels": bank.sigma / frequency,
                }
            )
    return pd.DataFrame(rows)
