"""List every image with its role, each data set with its origin, and the filters."""

import json
from pathlib import Path

import numpy as np
import pandas as pd

from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.gabor import Bank
from perceptlab.models.expertise.settings import Gabor

_COLUMNS = "name", "label", "role", "copy_of", "sha256"
_ROLES = "train", "test", "spare", "novel", "copy", "unmatched", "short", "val"


def _filters(bank: Bank) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "scale": scale,
            "degrees": angle,
            "wavelength_pixels": 2 * np.pi / k,
            "sd_pixels": bank.sigma / k,
        }
        for scale, k in enumerate(bank.frequencies, start=1)
        for angle in np.degrees(bank.angles)
    )


def analyse(
    index: list[Path],
    categories: list[Path],
    origins: list[dict[str, str]],
    size: int,
    gabor: Gabor,
) -> dict[str, pd.DataFrame]:
    images, sets = [], []
    for origin, index_file, file in zip(origins, index, categories, strict=True):
        listed, category = json.loads(index_file.read_text()), Category.load(file)
        roles = category.roles.tolist()
        rows = [
            {**entry, "role": role} for entry, role in zip(listed["entries"], roles, strict=True)
        ]
        rows += [{"name": name, "role": role} for name, role in listed["unused"].items()]
        images += [
            {"dataset": category.name} | {k: row.get(k, "") for k in _COLUMNS} for row in rows
        ]
        counts = {role: sum(row["role"] == role for row in rows) for role in _ROLES}
        difficulty = {"nearest_mean_accuracy": category.nearest_mean_accuracy()}
        sets.append({**origin, "classes": len(category.classes), **counts, **difficulty})
    return {
        "datasets": pd.DataFrame(sets),
        "images": pd.DataFrame(images),
        "filters": _filters(Bank(size, gabor)),
    }
