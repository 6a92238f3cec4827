"""A user's table while it is being read, with an account of every row and column."""

from collections.abc import Collection
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from perceptlab.base.errors import InputError, list_some
from perceptlab.base.notes import READ, ROW, Note
from perceptlab.io.tables import codes
from perceptlab.io.tables.cells import (
    NUMERIC_KINDS,
    is_missing,
    is_missing_name,
    per_spelling,
    to_numbers,
)
from perceptlab.io.tables.faults import Fault, describe_faults
from perceptlab.io.tables.grids import Grid
from perceptlab.io.tables.headers import canonical
from perceptlab.io.tables.origins import Origins
from perceptlab.io.tables.schema import Schema
from perceptlab.io.tables.settings import TableSource

FEW_VALUES = 12  # A column with no more than this may name the kinds of row.
_RANGES_SHOWN = 50
_GROUPED_THOUSANDS = r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}"


class _Cell(NamedTuple):
    row: int
    text: str


def _stem(path: str) -> str:
    return PureWindowsPath(path).stem  # It knows both kinds of slash.


class Table:
    """The rows of a user's table that are still in use, as `reader.read_table` returns them.

    A column has a *header*, which the user typed, and a *position*, counted from 0. If a reader
    knows the column, it also has a *name*, which is ours. Rows go by their labels, which
    `origins` explains.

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
    settled_positions
        The columns without a name that have served already, as those in `where` have.
    notes
        What has been read or passed over so far.
    """

    def __init__(self, source: TableSource, schema: Schema, origins: Origins, grid: Grid) -> None:
        self.source = source
        self.schema = schema
        self.origins = origins
        self.path = Path(source.path)
        self.notes: list[Note] = []
        self._faults: list[Fault] = []
        self._first_with_decimal_mark: dict[str, _Cell] = {}
        self._numbers: dict[str, pd.Series] = {}  # all that have been read, by description
        self._applies_codes = False
        self._recoded_positions: set[int] = set()
        self._set_columns(grid)

    def _set_columns(self, grid: Grid) -> None:
        self.cells = grid.cells.copy(deep=False)
        without_header = grid.cells.shape[1] - len(grid.header)
        self.headers = [header.strip() for header in grid.header] + [""] * without_header
        self.positions: dict[str, int] = {}
        self.settled_positions: set[int] = set()
        self.text_positions: list[int] = [
            position
            for position, dtype in grid.cells.dtypes.items()
            if dtype.kind not in NUMERIC_KINDS
        ]
        self._canonical_headers = [canonical(header) for header in self.headers]

    def file_of(self, row: int) -> Path:
        return self.origins.file_of(row)

    # Finding columns

    def position_of(self, header: str) -> int | None:
        spelling = canonical(header)
        if self._canonical_headers.count(spelling) > 1:
            raise InputError(f"{self.path} has the column {header} twice. Rename or remove one.")
        if spelling in self._canonical_headers:
            return self._canonical_headers.index(spelling)
        return None

    def find_column(self, name: str, *headers: str) -> bool:
        """Give `name` to the first of these columns that the table has, and say if it has any.

        A column that the schema does not list is taken to hold numbers.
        """
        for header in headers:
            position = self.position_of(header)
            if position is None:
                continue
            self.positions[name] = position
            if self._applies_codes:
                self._apply_codes_to(name)
            return True
        return False

    def add_column(self, name: str, header: str, cells: pd.Series) -> None:
        """Add a column of text that the files do not have as such."""
        position = len(self.headers)
        self.cells = pd.concat([self.cells, cells.rename(position)], axis=1)
        self.headers.append(header)
        self._canonical_headers.append("")  # No search for a header should find it.
        self.text_positions.append(position)
        self.positions[name] = position

    def replace_columns(self, columns: dict[str, pd.Series]) -> None:
        """Keep only these columns, by name, and their rows."""
        headers = [self.header_of(name) if self.has_column(name) else name for name in columns]
        self._set_columns(Grid(headers, pd.DataFrame(dict(enumerate(columns.values())))))
        self.positions = {name: position for position, name in enumerate(columns)}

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

    # Applying `recode` and `missing`

    def apply_codes(self) -> None:
        """To the columns that have names, and from now on to each that gets one."""
        self._applies_codes = True
        for name in self.positions:
            self._apply_codes_to(name)
        for header, recoding in self.source.recode.items():
            position = None if header in self.schema.columns else self.position_of(header)
            if position is not None and position not in self._recoded_positions:
                cells = self.cells[position].astype(str)
                self.cells[position] = codes.decoded(cells, recoding, [], are_numbers=False)
                self._recoded_positions.add(position)

    def _recoding_of(self, name: str) -> dict[str, str]:
        """That of "vet" also serves "vet for cars". A column's own header will do as well."""
        keys = name, name.partition(" for ")[0], self.header_of(name)
        by_key = {canonical(key): recoding for key, recoding in self.source.recode.items()}
        return next((by_key[key] for key in map(canonical, keys) if key in by_key), {})

    def _apply_codes_to(self, name: str) -> None:
        position = self.positions[name]
        if position not in self.text_positions:
            return
        typed = self.text(name)
        are_numbers = name not in self.schema.name_columns
        recoding = {} if position in self._recoded_positions else self._recoding_of(name)
        missing = self.source.missing or []
        cells = codes.decoded(typed, recoding, missing if are_numbers else [], are_numbers)
        if missing and name in self.schema.response_columns:
            # A response that names one of its row's pictures is no code, even if that is 99.png.
            is_code = self.is_declared_missing(typed) & self.column_that_shows(typed).isna()
            cells = cells.mask(is_code, "")
        self.cells[position] = cells
        self._recoded_positions.add(position)

    def column_that_shows(self, responses: pd.Series) -> pd.Series:
        """The name of the column in which each row shows the picture that its response names."""
        columns = pd.Series(None, index=responses.index, dtype=object)
        for name in filter(self.has_column, self.schema.trial_columns):
            shown = self.text(name)
            stems = per_spelling(shown, lambda cells: cells.map(_stem))
            columns = columns.mask((stems == responses) | (shown == responses), name)
        return columns

    def is_declared_missing(self, cells: pd.Series) -> pd.Series:
        return codes.is_among(cells, self.source.missing or [])

    def _check_for_codes(self, values: pd.Series, description: str) -> None:
        if self.source.missing == []:
            return
        for code in codes.outlying_codes(values):
            declared = ", ".join([*(self.source.missing or []), str(code)])
            self.add_fault(
                values.index[values == code],
                f"{description} is {code}, far from its other values. If that is a code for no "
                f"value, give the table `missing: [{declared}]`. If not, give `missing: []`.",
            )

    # Reading cells

    def text(self, name: str) -> pd.Series:
        """A column as text. If the table does not have it, every cell is empty."""
        if name not in self.positions:
            return pd.Series("", index=self.cells.index, dtype=str)
        return self.cells[self.positions[name]].astype(str)

    def parse_numbers(self, cells: pd.Series, description: str) -> pd.Series:
        """The numbers in some cells of text, with NaN for missing values. Words are faults."""
        values = self._parse_numbers(cells, description)
        self._check_for_codes(values, description)
        self.note_range(description, values)
        return values

    def _parse_numbers(self, cells: pd.Series, description: str) -> pd.Series:
        values = to_numbers(cells)
        wrong = cells[values.isna() & ~is_missing(cells)].astype(str)
        advice = "Write a plain number, such as 0.75, or list it in `recode` or `missing`."
        self.add_fault(wrong.index, f"{description} is '" + wrong + f"'. {advice}")
        numerals = cells[values.notna()].drop_duplicates()
        for mark in ",.":
            if mark in self._first_with_decimal_mark:
                continue
            marked = numerals[numerals.str.contains(mark, regex=False)]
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
            cells = values[position]
            if self.source.missing:
                cells = cells.mask(self.is_declared_missing(cells), "")
            values[position] = self._parse_numbers(cells, description)
        headers = [self.headers[position] for position in positions]
        numbers = pd.DataFrame(values.to_numpy(float), index=values.index, columns=headers)
        if self.source.missing:
            declared = to_numbers(pd.Series(self.source.missing))
            numbers = numbers.mask(numbers.isin(list(declared)))
        # Among thousands of sparse features, a lone 99 is to be expected. A lone -99 is not.
        for column in np.flatnonzero(numbers.min().isin(codes.NEGATIVE_CODES)):
            self._check_for_codes(numbers.iloc[:, column], f"column '{headers[column]}'")
        if numbers.size:
            self.add_note(READ, f"values from {numbers.min().min():g} to {numbers.max().max():g}")
        return numbers

    def counts(self, name: str) -> pd.Series:
        """A column of whole numbers from 0 up, with NaN for missing values."""
        text = self.text(name)
        values = to_numbers(text)
        # 1,000 would be read as 1.
        is_grouped = per_spelling(text, lambda cells: cells.str.fullmatch(_GROUPED_THOUSANDS))
        is_count = (values >= 0) & (values % 1 == 0) & ~is_grouped
        wrong = text[~is_count & ~is_missing(text)]
        advice = "Write a whole count, with no separator. Or list it in `missing`."
        self.add_fault(wrong.index, f"{name} is '" + wrong + f"'. {advice}")
        self.note_range(name, values)
        return values

    # Keeping account

    def add_note(self, kind: str, item: object, reason: str = "") -> None:
        """A note on a row takes its label for the `item`."""
        if kind == ROW and isinstance(item, int | np.integer):
            item = self.origins.in_table(int(item))
        self.notes.append(Note(str(self.path), kind, str(item), reason))

    def note_range(self, description: str, values: pd.Series) -> None:
        """Have `finish` give the range of these values, in the rows that are then left."""
        self._numbers[description] = values

    def take_account_of(self, part: "Table") -> None:
        """Take over the notes and faults of a table whose rows are among this one's."""
        self.notes = list(dict.fromkeys([*self.notes, *part.notes]))
        self._faults += part._faults

    def add_fault(self, rows: Collection[int], problem: str | pd.Series) -> None:
        """Record a problem in these rows. A series gives each row its own wording."""
        wordings = [problem] * len(rows) if isinstance(problem, str) else problem.loc[list(rows)]
        self._faults += map(Fault, rows, wordings)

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
        used = {*also_used, *self.positions.values(), *self.settled_positions}
        for position, header in enumerate(self.headers):
            if position in used:
                continue
            if header or (self.cells[position] != "").any():
                self.add_note("column", header or f"number {position + 1}", "not used")

    def check(self) -> None:
        """Raise one error with all the faults so far, or an error if no row is left."""
        self._check_decimal_marks()
        if self._faults:
            lines = describe_faults(self._faults, self.origins)
            raise InputError("\n".join([*lines, *self._advice_to_pick_rows()]))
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
        self._note_ranges()
        return [Note(str(self.path), READ, summary), *self.notes]

    def _note_ranges(self) -> None:
        ranges = []
        for description, values in self._numbers.items():
            used = values[values.index.isin(self.cells.index)].dropna()
            if len(used):
                ranges.append(f"{description} from {used.min():g} to {used.max():g}")
        if ranges:
            self.add_note(READ, list_some(ranges, _RANGES_SHOWN))

    def _advice_to_pick_rows(self) -> list[str]:
        """A line that points to `where`, if some column tells the faulty rows from the others."""
        is_faulty = self.cells.index.isin([fault.row for fault in self._faults])
        if not self.schema.trial_columns or is_faulty.all() or not is_faulty.any():
            return []
        for position, header in self.other_columns().items():
            cells = self.cells[position].astype(str)
            sound = cells[~is_faulty].unique()
            is_a_kind = len(sound) <= FEW_VALUES and len(sound) < (~is_faulty).sum()
            if is_a_kind and not cells[is_faulty].isin(sound).any():
                values = list_some(value or "null" for value in sound)
                return [
                    f"If those are no trials, give the table `where: {{{header}: [{values}]}}`."
                ]
        return []

    def _check_decimal_marks(self) -> None:
        comma = self._first_with_decimal_mark.get(",")
        point = self._first_with_decimal_mark.get(".")
        if comma and point:
            self.add_fault(
                [comma.row],
                f"'{comma.text}' has a comma but '{point.text}' has a point, so one of them may "
                "group thousands. Use one decimal mark, and no thousands separator.",
            )
