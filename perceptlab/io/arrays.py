"""NumPy files that are written and read a part at a time, so that memory stays flat."""

import json
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

# Plain values that describe a group, and its arrays by name.
Group = tuple[Any, dict[str, Any]]


def save(path: Path, groups: Iterable[Group]) -> None:
    """A series of groups in one .npz file."""
    with ZipFile(path, "w") as archive:
        for number, (about, arrays) in enumerate(groups):
            for name, array in {"about": np.array(json.dumps(about).encode()), **arrays}.items():
                with archive.open(f"{number}/{name}.npy", "w", force_zip64=True) as file:
                    np.save(file, array)


def load(path: Path, wanted: Callable[[Any], bool] = lambda _: True) -> Iterator[Group]:
    """The groups whose descriptions are `wanted`."""
    with np.load(path) as stored:
        names = defaultdict(list)
        for number, _, name in (key.partition("/") for key in stored):
            names[number].append(name)
        for number, (_, *own) in names.items():
            if wanted(about := json.loads(stored[f"{number}/about"].item())):
                yield about, {name: stored[f"{number}/{name}"] for name in own}


def save_stack(path: Path, parts: Iterable[NDArray[Any]]) -> None:
    """One .npy file, with the `parts` joined along their first axis."""
    count = 0
    with path.open("wb") as file:
        for part in parts:
            # The header leaves room for the first axis to grow.
            header = np.lib.format.header_data_from_array_1_0(part := np.ascontiguousarray(part))
            file.seek(0)
            shape = (count := count + len(part), *part.shape[1:])
            np.lib.format.write_array_header_1_0(file, header | {"shape": shape})
            file.seek(0, os.SEEK_END)
            file.write(part.data)


def load_stack(path: Path, rows: int) -> Iterator[NDArray[Any]]:
    """Mapping the file anew for each part lets go of the pages that were read."""
    for start in range(0, len(np.load(path, mmap_mode="r")), rows):
        yield np.array(np.load(path, mmap_mode="r")[start : start + rows])
