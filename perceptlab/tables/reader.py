"""Read a user's CSV, TSV or xlsx table, however a spreadsheet saved it."""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from charset_normalizer import from_bytes
from python_calamine import CalamineError, CalamineWorkbook

from perceptlab import limits
from perceptlab.errors import InputError, some

_WORKBOOKS = {".xlsx", ".xlsm", ".xls", ".ods"}
_HEADER_WITHIN = 50
_NUMBER = re.compile(r"[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]+)?")
_PLAIN_NUMBERS = re.compile(r"[0-9.eE+-]*")
_UNREADABLE = "\0"
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-")


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(_plain(text)))


@dataclass
class Row:
    table: "Table"
    line: int
    cells: list[str]

    def fault(self, problem: str) -> InputError:
        return InputError(f"{self.table.path}, row {self.line}: {problem}")

    def text(self, column: str) -> str:
        """A cell that must not be empty."""
        if value := self.cells[self.table.columns.index(column)]:
            return unicodedata.normalize("NFC", value)
        raise self.fault(f"{column} is empty. Fill it in, or remove the row.")

    def number(self, column: str) -> float:
        return self.parse(self.text(column), column)

    def count(self, column: str) -> int:
        text = self.text(column)
        value = self.number(column) if is_number(text) else -1
        if _GROUPED.fullmatch(text) or value < 0 or value % 1:
            raise self.fault(f"{column} is '{text}'. Write a whole count, with no separator.")
        return int(value)

    def numbers(self, places: list[int]) -> list[float]:
        """Many cells as numbers. A row of plain ones is checked in one go, which is far faster."""
        cells = [self.cells[i] for i in places]
        if "." in self.table.marks and _PLAIN_NUMBERS.fullmatch("".join(cells)):
            with suppress(ValueError):
                return list(map(float, cells))
        return [self.parse(self.cells[i], f"column '{self.table.columns[i]}'") for i in places]

    def parse(self, text: str, column: str) -> float:
        """The number in `text`, which may have a decimal comma."""
        text = _plain(text)
        if not _NUMBER.fullmatch(text) or math.isinf(value := float(text.replace(",", "."))):
            found = f"'{text}'" if text else "empty"
            raise self.fault(f"{column} is {found}. Write a plain number, such as 0.75.")
        if "," in text or "." in text:
            self.table.marks.setdefault("," if "," in text else ".", (self, text))
        return value


class Table:
    """The rows under the first header that holds all of `required`, in any letter case."""

    def __init__(self, path: Path, required: Sequence[str]) -> None:
        self.path = path
        self.marks: dict[str, tuple[Row, str]] = {}  # The first number with each decimal mark.
        if not path.is_file():
            raise InputError(f"There is no table at {path}. Check the path in the config.")
        if path.stat().st_size > limits.FILE_BYTES:
            raise InputError(f"{path} is over the limit of {limits.FILE_BYTES:,} bytes. Split it.")
        self.columns, self._lines = self._find_header(required)
        named = [name for name in self.columns if name]
        if len(set(named)) < len(named):
            twice = sorted({name for name in named if named.count(name) > 1})
            raise InputError(f"{path} has the column {some(twice)} twice. Rename or remove one.")

    def _find_header(
        self, required: Sequence[str]
    ) -> tuple[list[str], Iterator[tuple[int, list[str]]]]:
        found = []
        nearest: list[str] = []
        for reading in self._readings():
            lines = enumerate(reading, start=1)
            for _, cells in islice(lines, _HEADER_WITHIN):
                names = [re.sub(r"[\s-]+", "_", cell.strip().lower()) for cell in cells]
                if set(required) <= set(names):
                    found.append((names, lines))
                    break
                nearest = max(nearest, names, key=lambda row: len(set(required) & set(row)))
        if not found:
            missing = [name for name in required if name not in nearest]
            raise InputError(
                f"{self.path} has no column {some(missing)}. One of its first {_HEADER_WITHIN} "
                f"rows must be a header with {some(required)}, split by commas, semicolons or tabs."
            )
        if len(found) > 1 and self.path.suffix.lower() in _WORKBOOKS:
            raise InputError(f"{self.path} has {len(found)} sheets with this table. Keep one.")
        return max(found, key=lambda candidate: len(candidate[0]))

    def _readings(self) -> Iterator[Iterable[list[str]]]:
        """Each way to see the file as rows: every sheet, or every separator."""
        if self.path.suffix.lower() in _WORKBOOKS:
            try:
                book = CalamineWorkbook.from_path(str(self.path))
                sheets = [book.get_sheet_by_name(name) for name in book.sheet_names]
            except CalamineError as error:
                raise InputError(f"{self.path} cannot be read ({error}). Save it again.") from None
            for sheet in sheets:
                rows = sheet.to_python(skip_empty_area=False)
                yield ([_cell_text(cell) for cell in row] for row in rows)
            return
        data = self.path.read_bytes()
        decoded = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
        if decoded is None:
            raise InputError(f"{self.path} is not text. Save it as CSV UTF-8 or as xlsx.")
        for separator in ",;\t|":
            text = io.TextIOWrapper(io.BytesIO(data), decoded.encoding, newline="")
            lines = chain([text.readline().lstrip("\ufeff")], text)
            yield self._split(lines, separator)

    def _split(self, lines: Iterable[str], separator: str) -> Iterator[list[str]]:
        try:
            yield from csv.reader(lines, delimiter=separator, skipinitialspace=True)
        except csv.Error:
            # Such as a huge field, which is also what the wrong separator makes of a wide table.
            yield [_UNREADABLE]

    def __iter__(self) -> Iterator[Row]:
        width, count = len(self.columns), 0
        while not self.columns[width - 1]:
            width -= 1
        for line, raw in self._lines:
            cells = [cell.strip() for cell in raw]
            if not any(cells):
                continue
            row = Row(self, line, cells + [""] * (len(self.columns) - len(cells)))
            if raw == [_UNREADABLE]:
                raise row.fault("this row cannot be read. Look for a quotation mark left open.")
            if any(cells[width:]):
                raise row.fault(
                    "there are more cells than headers. Give each column a header, and put "
                    "quotation marks around a cell that holds the separator."
                )
            if (count := count + 1) > limits.TABLE_ROWS:
                raise row.fault(f"the limit is {limits.TABLE_ROWS:,} rows. Split the table.")
            yield row
        if not count:
            raise InputError(f"{self.path} has a header but no rows. Add them.")
        if len(self.marks) == 2:
            (row, comma), (_, point) = self.marks[","], self.marks["."]
            raise row.fault(
                f"'{comma}' has a comma but '{point}' has a point, so one of them may group "
                "thousands. Use one decimal mark, and no thousands separator."
            )


def _cell_text(cell: object) -> str:
    # A workbook keeps 7 as 7.0, which would turn the id 7 into another id.
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)
