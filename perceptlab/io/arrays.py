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

# A description, which is anything that JSON can hold, and arrays (or array-likes) by their names.
Group = tuple[Any, dict[str, Any]]
_DESCRIPTION = "about"  # The name under which a group's description is stored.


def save(path: Path, groups: Iterable[Group]) -> None:
    """Write a series of groups to one .npz file, with each array as `<group's number>/<name>`."""
    with ZipFile(path, "w") as archive:
        for number, (description, arrays) in enumerate(groups):
            encoded = np.array(json.dumps(description).encode())
            for name, array in {_DESCRIPTION: encoded, **arrays}.items():
                with archive.open(f"{number}/{name}.npy", "w", force_zip64=True) as file:
                    np.save(file, array)


def load(path: Path, wanted: Callable[[Any], bool] = lambda _: True) -> Iterator[Group]:
    """Read the groups whose descriptions are `wanted`, in the order in which they were saved."""
    with np.load(path) as stored:
        names_by_group = defaultdict(list)
        for key in stored:
            number, _, name = key.partition("/")
            names_by_group[number].append(name)

        for number, names in names_by_group.items():
            description = json.loads(stored[f"{number}/{_DESCRIPTION}"].item())
            if wanted(description):
                names.remove(_DESCRIPTION)
                yield description, {name: stored[f"{number}/{name}"] for name in names}


def save_stack(path: Path, parts: Iterable[NDArray[Any]]) -> None:
    """Write one .npy file, with the `parts` joined along their first axis."""
    n_rows = 0
    with path.open("wb") as file:
        for part in parts:
            contiguous = np.ascontiguousarray(part)
            n_rows += len(contiguous)
            header = np.lib.format.header_data_from_array_1_0(contiguous)
            header["shape"] = (n_rows, *contiguous.shape[1:])
            # NumPy pads a header so that the first axis can grow, which lets us overwrite it.
            file.seek(0)
            np.lib.format.write_array_header_1_0(file, header)
            file.seek(0, os.SEEK_END)
            file.write(contiguous.data)


def load_stack(path: Path, rows: int) -> Iterator[NDArray[Any]]:
    """Read a .npy file in parts of at most `rows` along its first axis."""
    n_rows = len(np.load(path, mmap_mode="r"))
    for start in range(0, n_rows, rows):
        # Mapping the file anew for each part lets go of the pages that were read.
        yield np.array(np.load(path, mmap_mode="r")[start : start + rows])
