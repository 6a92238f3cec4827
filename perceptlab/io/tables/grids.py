"""Find the header in a user's text file, workbook or SPSS file, and load the cells below it."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache, partial
from itertools import islice
from operator import methodcaller
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import pyreadstat
from bs4 import UnicodeDammit
from python_calamine import CalamineError, CalamineWorkbook

from perceptlab.base import limits
from perceptlab.base.errors import InputError, some

HEADER_WITHIN = 50
_WORKBOOKS = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
_WORKBOOK_STARTS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SEPARATORS = ",;\t| "
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


class Grid(NamedTuple):
    header: list[str]  # as typed, and as long as the row was
    cells: pd.DataFrame  # by row number and column place; there may be more columns than headers
    titles: int = 0  # rows above the header
    separator: str = ""
    quoted: bool = False  # whether the header starts with a quotation mark, as R writes it
    encoding: str = "utf-8"


@lru_cache(1 << 14)
def plain(header: str) -> str:
    """One spelling for a header, whatever its letter case and spacing."""
    return re.sub(r"[\s.-]+", "_", unicodedata.normalize("NFKC", header).strip().casefold())


def _too_long(path: Path) -> InputError:
    return InputError(f"{path} is over the limit of {limits.TABLE_ROWS:,} rows. Split the table.")


class _Search:
    """Looks for the first row that has all the `required` headers."""

    def __init__(self, path: Path, required: Collection[str]) -> None:
        self._path, self._required, self._nearest = path, required, [""]

    def among(self, rows: Iterable[list[str]]) -> tuple[int, list[str]] | None:
        for number, row in enumerate(islice(rows, HEADER_WITHIN)):
            if not self._missing(row):
                return number, row
            self._nearest = min(
                self._nearest, row, key=lambda own: (len(self._missing(own)), -len(own))
            )
        return None

    def _missing(self, row: list[str]) -> list[str]:
        found = set(map(plain, row))
        return [name for name in self._required if plain(name) not in found]

    def failure(self, setting: str) -> InputError:
        seen = some((cell.strip()[:30] for cell in self._nearest if cell.strip()), 12)
        return InputError(
            f"{self._path} has no column {some(self._missing(self._nearest))} in its first "
            f"{HEADER_WITHIN} rows. The nearest to a header is: {seen or 'nothing'}. Rename the "
            f"column, or give its header in {setting}."
        )


def _line_count(path: Path) -> int:
    """Without decoding, so that a huge table is refused at once."""
    feeds = returns = 0
    with path.open("rb") as file:
        for chunk in iter(partial(file.read, 1 << 22), b""):
            feeds += chunk.count(b"\n")
            returns += 0 if feeds else chunk.count(b"\r")
    return feeds or returns


def _records(lines: list[str], separator: str) -> Iterator[list[str]]:
    try:
        yield from csv.reader(lines, delimiter=separator, skipinitialspace=True)
    except csv.Error:  # A huge field, which is what the wrong separator makes of a wide table.
        return


def _from_text(path: Path, search: _Search, is_text: Callable[[str], bool]) -> Grid | None:
    if (count := _line_count(path)) > limits.TABLE_ROWS + HEADER_WITHIN:
        raise _too_long(path)
    decoded = UnicodeDammit(path.read_bytes() or b" ", user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup or ""
    if "\0" in text[:10_000]:
        raise InputError(f"{path} is not text. Save it as CSV UTF-8 or as xlsx.")
    head = [line[0] for line in islice(_LINE.finditer(text), 2 * HEADER_WITHIN)]
    found = [(own, mark) for mark in _SEPARATORS if (own := search.among(_records(head, mark)))]
    if not found:
        return None
    # Spaces split a table, as R's write.table does, only if nothing else does.
    (titles, header), separator = max(
        found, key=lambda own: (own[1] != " ", -own[0][0], len(own[0][1]))
    )
    if count - titles - 1 > limits.TABLE_ROWS:
        raise _too_long(path)
    reader = csv.reader(head, delimiter=separator, skipinitialspace=True)
    list(islice(reader, titles + 1))
    body = text[sum(map(len, head[: reader.line_num])) :].encode()
    marks = map(methodcaller("count", separator.encode()), body.splitlines())
    width = max(len(header), max(marks, default=0) + 1)
    # Under a made-up header of full width, no row is too long for pandas.
    # In a wide table of numbers, pandas' own parsing is many times faster than that of text.
    as_text = [n for n in range(width) if n >= len(header) or is_text(plain(header[n]))]
    try:
        cells = pd.read_csv(
            io.BytesIO(separator.join("x" * width).encode() + b"\n" + body),
            sep=separator,
            header=0,
            names=range(width),
            dtype=dict.fromkeys(as_text, str),
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            low_memory=False,
        )
    except pd.errors.ParserError as error:
        row = re.search(r"starting at row (\d+)", str(error))
        where = f", row {int(row[1]) + titles + 1}" if row else ""
        raise InputError(
            f"{path}{where}: a quotation mark is left open. Close it, or remove it."
        ) from None
    quoted = head[reader.line_num - 1].startswith('"')
    return Grid(header, cells, titles, separator, quoted, decoded.original_encoding or "")


def _cell_text(cell: object) -> str:
    # A workbook keeps 7 as 7.0, which would turn the id 7 into another id.
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def _from_workbook(path: Path, search: _Search) -> Grid | None:
    try:
        book, grids = CalamineWorkbook.from_path(str(path)), []
        for sheet in map(book.get_sheet_by_name, book.sheet_names):
            head = sheet.to_python(skip_empty_area=False, nrows=HEADER_WITHIN)
            if found := search.among(list(map(_cell_text, row)) for row in head):
                if sheet.total_height - found[0] > limits.TABLE_ROWS:
                    raise _too_long(path)
                rows = sheet.to_python(skip_empty_area=False)[found[0] + 1 :]
                cells = pd.DataFrame(rows, columns=range(len(found[1])), dtype=object)
                grids.append(Grid(found[1], cells.map(_cell_text).astype(str), found[0]))
    except CalamineError as error:
        raise InputError(f"{path} cannot be read ({error}). Save it again.") from None
    if len(grids) > 1:
        raise InputError(f"{path} has {len(grids)} sheets with this table. Keep one.")
    return grids[0] if grids else None


def _from_spss(path: Path, search: _Search, labelled: Collection[str]) -> Grid | None:
    """Codes become their value labels in the `labelled` columns. A rating's code is its value."""
    try:
        table, about = pyreadstat.read_sav(str(path), row_limit=limits.TABLE_ROWS + 1)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError) as error:
        raise InputError(f"{path} cannot be read ({error}). Save it again.") from None
    if len(table) > limits.TABLE_ROWS:
        raise _too_long(path)
    cells = pd.DataFrame(table).astype(object)
    for name, labels in about.variable_value_labels.items():
        if plain(name) in labelled:
            cells[name] = cells[name].replace(labels)
    cells = cells.fillna("").map(_cell_text).astype(str).set_axis(range(cells.shape[1]), axis=1)
    return Grid(about.column_names, cells, -1) if search.among([about.column_names]) else None


def read(
    path: Path, required: Collection[str], words: Collection[str], setting: str, numeric_rest: bool
) -> Grid:
    """`words` are the columns that hold names. With `numeric_rest`, others may come as numbers."""
    if not path.is_file():
        raise InputError(f"There is no table at {path}. Check the path in the config.")
    if path.stat().st_size > limits.FILE_BYTES:
        raise InputError(f"{path} is over the limit of {limits.FILE_BYTES:,} bytes. Split it.")
    search, named = _Search(path, required), set(map(plain, words))
    try:
        with path.open("rb") as file:
            # Some programs save text under a workbook's ending.
            packed = file.read(4) in _WORKBOOK_STARTS
        if packed and path.suffix.lower() in _WORKBOOKS:
            grid = _from_workbook(path, search)
        elif path.suffix.lower() in (".sav", ".zsav"):
            grid = _from_spss(path, search, named)
        else:
            grid = _from_text(path, search, lambda name: name in named or not numeric_rest)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror or error}.") from None
    if not grid:
        raise search.failure(setting)
    grid.cells.index = pd.RangeIndex(len(grid.cells)) + grid.titles + 2
    return grid
