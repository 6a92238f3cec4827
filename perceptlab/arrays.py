"""A series of groups of arrays in one .npz file, written and read one group at a time."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import numpy as np

# Plain values that describe a group, and its arrays by name.
Group = tuple[Any, dict[str, Any]]


def save(path: Path, groups: Iterable[Group]) -> None:
    with ZipFile(path, "w") as archive:
        for number, (about, arrays) in enumerate(groups):
            for name, array in {"about": np.array(json.dumps(about).encode()), **arrays}.items():
                with archive.open(f"{number}/{name}.npy", "w", force_zip64=True) as file:
                    np.save(file, array)


def load(path: Path) -> Iterator[Group]:
    with np.load(path) as stored:
        names = defaultdict(list)
        for number, _, name in (key.partition("/") for key in stored):
            names[number].append(name)
        for number, own in names.items():
            arrays = {name: stored[f"{number}/{name}"] for name in own}
            yield json.loads(arrays.pop("about").item()), arrays
