"""The scores of every start, under the pictures' names, a few pictures at a time."""

import io
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from perceptlab.io.tables import frames

_PICTURES_AT_ONCE = 50


class _Span(NamedTuple):
    """The bytes of a batch's file that hold one picture's rows."""

    path: Path
    start: int
    size: int

    def read(self) -> bytes:
        with self.path.open("rb") as file:
            file.seek(self.start)
            return file.read(self.size)


def read_scores(batches: list[Path], pictures: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """Yield the scores in the order of `pictures`, without holding all of them in memory.

    `pictures` has each `image`, and the `sha256` that it was scored under.
    """
    with batches[0].open("rb") as file:
        header = file.readline()
    spans: dict[str, _Span] = {}
    for path in batches:
        spans |= _find_spans(path)

    for start in range(0, len(pictures), _PICTURES_AT_ONCE):
        part = pictures[start : start + _PICTURES_AT_ONCE]
        rows = b"".join(spans[checksum].read() for checksum in part["sha256"].unique())
        scores = frames.read(io.BytesIO(header + rows))
        yield part.merge(scores.drop(columns="reading").rename(columns={"image": "sha256"}))


def _find_spans(path: Path) -> dict[str, _Span]:
    """Where each picture's rows lie, by the checksum in their first cell."""
    spans = {}
    with path.open("rb") as file:
        start = len(file.readline())
        for checksum, lines in groupby(file, key=lambda line: line.partition(b",")[0]):
            size = sum(len(line) for line in lines)
            spans[checksum.decode()] = _Span(path, start, size)
            start += size
    return spans
