"""The scores of every start, under the pictures' own names, a few pictures at a time."""

import io
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import pandas as pd

from perceptlab.io.tables import frames

_AT_ONCE = 50


def named(batches: list[Path], names: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """In the order of `names`, which has each `image` and the `sha256` that it was scored under."""
    places = {}
    for path in batches:
        with path.open("rb") as file:
            start = len(header := file.readline())
            for checksum, lines in groupby(file, lambda line: line.partition(b",")[0]):
                places[checksum.decode()] = path, start, (size := sum(map(len, lines)))
                start += size

    def text(path: Path, start: int, size: int) -> bytes:
        with path.open("rb") as file:
            file.seek(start)
            return file.read(size)

    for first in range(0, len(names), _AT_ONCE):
        some = names[first : first + _AT_ONCE]
        rows = b"".join(text(*places[checksum]) for checksum in some["sha256"].unique())
        table = frames.read(io.BytesIO(header + rows)).drop(columns="reading")
        yield some.merge(table.rename(columns={"image": "sha256"}))
