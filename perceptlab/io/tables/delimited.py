"""Load a table from a text file, whatever its encoding and separator."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from bs4 import UnicodeDammit

from perceptlab.base.errors import InputError
from perceptlab.io.tables.grids import Grid, check_row_count
from perceptlab.io.tables.headers import HEADER_WITHIN, Header, HeaderSearch

_SEPARATORS = ",;\t| "
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_HEAD_LINES = 2 * HEADER_WITHIN  # A row with quoted cells may take several lines.
_CHUNK_BYTES = 1 << 22
_BINARY_WITHIN = 10_000  # A null among this many characters shows that a file is not text.


class _Split(NamedTuple):
    """A separator, and the header that splitting on it reveals."""

    separator: str
    header: Header


def _count_lines(path: Path) -> int:
    """Count without decoding, so that a huge table is refused at once."""
    line_feeds = 0
    carriage_returns = 0
    with path.open("rb") as file:
        while chunk := file.read(_CHUNK_BYTES):
            line_feeds += chunk.count(b"\n")
            if not line_feeds:
                carriage_returns += chunk.count(b"\r")
    return line_feeds or carriage_returns


def _decode(path: Path) -> tuple[str, str]:
    """The file's text, and the encoding that it was found to have."""
    decoded = UnicodeDammit(path.read_bytes() or b" ", user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup or ""
    if "\0" in text[:_BINARY_WITHIN]:
        raise InputError(f"{path} is not text. Save it as CSV UTF-8 or as xlsx.")
    return text, decoded.original_encoding or ""


def _split_rows(lines: list[str], separator: str) -> Iterator[list[str]]:
    try:
        yield from csv.reader(lines, delimiter=separator, skipinitialspace=True)
    except csv.Error:  # A huge field, which is what the wrong separator makes of a wide table.
        return


def _merit(split: _Split) -> tuple[bool, int, int]:
    """The best header is the highest, and then the longest.

    Spaces split a table, as R's write.table does, only if nothing else does.
    """
    return split.separator != " ", -split.header.rows_above, len(split.header.cells)


def _find_split(lines: list[str], search: HeaderSearch) -> _Split | None:
    splits = []
    for separator in _SEPARATORS:
        if header := search.find(_split_rows(lines, separator)):
            splits.append(_Split(separator, header))
    return max(splits, key=_merit, default=None)


def _lines_through_header(lines: list[str], split: _Split) -> list[str]:
    reader = csv.reader(lines, delimiter=split.separator, skipinitialspace=True)
    for _ in range(split.header.rows_above + 1):
        next(reader)
    return lines[: reader.line_num]


def _parse_body(
    path: Path, body: bytes, split: _Split, keep_as_text: Callable[[str], bool]
) -> pd.DataFrame:
    headers = split.header.cells
    separator = split.separator.encode()
    most_separators = max((line.count(separator) for line in body.splitlines()), default=0)
    width = max(len(headers), most_separators + 1)
    # Under a made-up header of full width, no row is too long for pandas.
    made_up_header = separator.join([b"x"] * width) + b"\n"
    # In a wide table of numbers, pandas' own parsing is many times faster than that of text.
    text_positions = [
        position
        for position in range(width)
        if position >= len(headers) or keep_as_text(headers[position])
    ]
    try:
        return pd.read_csv(
            io.BytesIO(made_up_header + body),
            sep=split.separator,
            header=0,
            names=range(width),
            dtype=dict.fromkeys(text_positions, str),
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            low_memory=False,
        )
    except pd.errors.ParserError as error:
        location = str(path)
        if match := re.search(r"starting at row (\d+)", str(error)):
            location += f", row {int(match[1]) + split.header.rows_above + 1}"
        raise InputError(
            f"{location}: a quotation mark is left open. Close it, or remove it."
        ) from None


def read_delimited(
    path: Path, search: HeaderSearch, keep_as_text: Callable[[str], bool]
) -> Grid | None:
    """The table in a text file, or None if the search finds no header.

    `keep_as_text` is asked about each header. The other columns may come as numbers.
    """
    line_count = _count_lines(path)
    check_row_count(path, line_count - HEADER_WITHIN)
    text, encoding = _decode(path)
    head = [match[0] for match in islice(_LINE.finditer(text), _HEAD_LINES)]
    split = _find_split(head, search)
    if split is None:
        return None
    check_row_count(path, line_count - split.header.rows_above - 1)

    top_lines = _lines_through_header(head, split)
    body_start = sum(len(line) for line in top_lines)
    return Grid(
        header=split.header.cells,
        cells=_parse_body(path, text[body_start:].encode(), split, keep_as_text),
        rows_above=split.header.rows_above,
        separator=split.separator,
        header_is_quoted=top_lines[-1].startswith('"'),
        encoding=encoding,
    )
