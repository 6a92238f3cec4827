"""A user's table while it is being read, with an account of every row and column."""

from collections import defaultdict
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from perceptlab.base.errors import InputError, list_some
from perceptlab.base.notes import READ, ROW, Note
from perceptlab.io.tables.cells import (
    NUMERIC_KINDS,
    is_missing,
    is_missing_name,
    per_spelling,
    to_numbers,
)
from perceptlab.io.tables.grids import Grid
from perceptlab.io.tables.headers import canonical

_PROBLEMS_SHOWN = 30
_ROWS_SHOWN = 50  # for each problem
_GROUPED_THOUSANDS = r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}"


class _Fault(NamedTuple):
    row: int
    problem: str


class _Cell(NamedTuple):
    row: int
    text: str


def _describe_faults(path: Path, faults: Collection[_Fault]) -> str:
    """A line for each problem, with the rows that have it."""
    rows_by_problem = defaultdict(list)
    for fault in sorted(set(faults)):
        rows_by_problem[fault.problem].append(fault.row)
    lines = []
    for problem, rows in rows_by_problem.items():
        noun = "rows" if len(rows) > 1 else "row"
        lines.append(f"{path}, {noun} {list_some(rows, _ROWS_SHOWN)}: {problem}")
    if len(lines) > _PROBLEMS_SHOWN:
        not_shown = len(lines) - _PROBLEMS_SHOWN
        lines[_PROBLEMS_SHOWN:] = [f"And {not_shown:,} more faults."]
    return "\n".join(lines)


class Table:
    """The rows of a user's table that are still in use, as `reader.read_table` returns them.

    A column has a *header*, which the user typed, and a *position*, counted from 0. If a reader
    knows the column, it also has a *name*, which is ours. Rows go by their numbers in the file.

    No row is lost in silence: one that is left out gets a note, and one that is wrong gets a fault.
    Faults add up until `check` or `finish`, so that one run names them all.

    Attributes
    ----------
    cells
        The cells by row number and column position.
    headers
        The header at each position, which is empty if the column has none.
    positions
        The position of each column that has a name.
    text_positions
        The columns of text. The others are plain numbers from top to bottom, already parsed.
    notes
        What has been read or passed over so far.
    """

    def __init__(self, path: Path, grid: Grid) -> None:
        self.path = path
        self.cells = grid.cells
        without_header = grid.cells.shape[1] - len(grid.header)
        self.headers = [header.strip() for header in grid.header] + [""] * without_header
        self.positions: dict[str, int] = {}
        self.text_positions: list[int] = [
            position
            for position, dtype in grid.cells.dtypes.items()
            if dtype.kind not in NUMERIC_KINDS
        ]
        self.notes: list[Note] = []
        self._canonical_headers = [canonical(header) for header in self.headers]
        self._faults: list[_Fault] = []
        self._first_with_decimal_mark: dict[str, _Cell] = {}

    # Finding columns

    def find_column(self, name: str, *headers: str) -> bool:
        """Give `name` to the first of these columns that the table has, and say if it has any."""
        for header in headers:
            spelling = canonical(header)
            if self._canonical_headers.count(spelling) > 1:
                raise InputError(
                    f"{self.path} has the column {header} twice. Rename or remove one."
                )
            if spelling in self._canonical_headers:
                self.positions[name] = self._canonical_headers.index(spelling)
                return True
        return False

    def has_column(self, name: str) -> bool:
        return name in self.positions

    def header_of(self, name: str) -> str:
        return self.headers[self.positions[name]]

    def forget_column(self, name: str) -> None:
        """Take the name from a column that turned out to mean something else."""
        self.positions.pop(name, None)

    def other_columns(self) -> dict[int, str]:
        """The headers of the columns that have a header but no name, by position."""
        known = self.positions.values()
        return {
            position: header
            for position, header in enumerate(self.headers)
            if header and position not in known
        }

    # Reading cells

    def text(self, name: str) -> pd.Series:
        """A column as text. If the table does not have it, every cell is empty."""
        if name not in self.positions:
            return pd.Series("", index=self.cells.index, dtype=str)
        return self.cells[self.positions[name]].astype(str)

    def parse_numbers(self, cells: pd.Series, description: str) -> pd.Series:
        """The numbers in some cells of text, with NaN for missing values. Words are faults."""
        values = to_numbers(cells)
        wrong = cells[values.isna() & ~is_missing(cells)].astype(str)
        self.add_fault(
            wrong.index, f"{description} is '" + wrong + "'. Write a plain number, such as 0.75."
        )
        for mark in ",.":
            if mark in self._first_with_decimal_mark:
                continue
            marked = cells[values.notna() & cells.str.contains(mark, regex=False)]
            if not marked.empty:
                self._first_with_decimal_mark[mark] = _Cell(marked.index[0], marked.iloc[0])
        return values

    def matrix(self, positions: list[int]) -> pd.DataFrame:
        """The numbers in many columns, under their headers."""
        values = self.cells[positions]
        unparsed = set(self.text_positions) & set(positions)
        # pandas parses only decimal points, so any fraction that it has read was written with one.
        parsed = values.drop(columns=unparsed).to_numpy(float)
        fractions = np.argwhere(np.trunc(parsed) != parsed)
        if len(fractions):
            row, column = fractions[0]
            first_fraction = _Cell(values.index[row], str(parsed[row, column]))
            self._first_with_decimal_mark.setdefault(".", first_fraction)
        for position in unparsed:
            description = f"column '{self.headers[position]}'"
            values[position] = self.parse_numbers(values[position], description)
        headers = [self.headers[position] for position in positions]
        return pd.DataFrame(values.to_numpy(float), index=values.index, columns=headers)

    def counts(self, name: str) -> pd.Series:
        """A column of whole numbers from 0 up, with NaN for missing values."""
        text = self.text(name)
        values = to_numbers(text)
        # 1,000 would be read as 1.
        is_grouped = per_spelling(text, lambda cells: cells.str.fullmatch(_GROUPED_THOUSANDS))
        is_count = (values >= 0) & (values % 1 == 0) & ~is_grouped
        wrong = text[~is_count & ~is_missing(text)]
        self.add_fault(
            wrong.index, f"{name} is '" + wrong + "'. Write a whole count, with no separator."
        )
        return values

    # Keeping account

    def add_note(self, kind: str, item: object, reason: str = "") -> None:
        self.notes.append(Note(str(self.path), kind, str(item), reason))

    def add_fault(self, rows: Collection[int], problem: str | pd.Series) -> None:
        """Record a problem in these rows. A series gives each row its own wording."""
        for row in rows:
            wording = problem if isinstance(problem, str) else problem[row]
            self._faults.append(_Fault(row, wording))

    def leave_out(self, mask: pd.Series | NDArray[np.bool_], reason: str) -> None:
        """Drop the rows in which `mask` is true, with a note for each."""
        for row in self.cells.index[mask]:
            self.add_note(ROW, row, reason)
        if mask.any():
            self.cells = self.cells[~mask]

    def leave_out_unnamed(self, name: str) -> None:
        """Drop the rows that have nothing in this column of names."""
        self.leave_out(is_missing_name(self.cells[self.positions[name]]), f"no {name}")

    def leave_out_missing(self, name: str) -> None:
        """Drop the rows that have nothing in this column of numbers."""
        self.leave_out(is_missing(self.cells[self.positions[name]]), f"no {name}")

    def note_unused_columns(self, also_used: Collection[int] = ()) -> None:
        """Add a note for each column that has no name, unless it is empty or `also_used`."""
        used = {*also_used, *self.positions.values()}
        for position, header in enumerate(self.headers):
            if position in used:
                continue
            if header or (self.cells[position] != "").any():
                self.add_note("column", header or f"number {position + 1}", "not used")

    def check(self) -> None:
        """Raise one error with all the faults so far, or an error if no row is left."""
        self._check_decimal_marks()
        if self._faults:
            raise InputError(_describe_faults(self.path, self._faults))
        if self.cells.empty:
            reasons = list_some(dict.fromkeys(note.reason for note in self.notes if note.reason))
            explanation = f" ({reasons})" if reasons else ""
            raise InputError(f"{self.path} has a header but no rows to use{explanation}. Add them.")

    def finish(self, summary: str, also_used: Collection[int] = ()) -> list[Note]:
        """Check the table, and return all its notes, headed by a `summary` of what was read.

        `also_used` are the positions of columns that were read although they have no name.
        """
        self.check()
        self.note_unused_columns(also_used)
        return [Note(str(self.path), READ, summary), *self.notes]

    def _check_decimal_marks(self) -> None:
        comma = self._first_with_decimal_mark.get(",")
        point = self._first_with_decimal_mark.get(".")
        if comma and point:
            self.add_fault(
                [comma.row],
                f"'{comma.text}' has a comma but '{point.text}' has a point, so one of them may "
                "group thousands. Use one decimal mark, and no thousands separator.",
            )
