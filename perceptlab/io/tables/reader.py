"""Read a user's table, however it was saved, and lose no row in silence."""

import re
from collections.abc import Collection, Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from perceptlab.base.errors import InputError, some
from perceptlab.base.notes import READ, Note
from perceptlab.io.tables import grids
from perceptlab.io.tables.cells import is_missing, per_spelling, to_numbers
from perceptlab.io.tables.grids import Grid, plain

_MOST_FAULTS = 30
_GROUPED = r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}"


def _tidied(column: pd.Series) -> pd.Series:
    return column.astype(str).str.strip().str.normalize("NFC")


def _has_row_names(path: Path, grid: Grid) -> bool:
    """R's write.table starts each row with its name, but gives that column no header."""
    cells, count = grid.cells, len(grid.header)
    if not (grid.separator and cells.shape[1] > count and grid.header[-1]):
        return False
    first, last = (cells[place].astype(str)[cells[0].astype(str) != ""] for place in (0, count))
    if first.empty or (last == "").mean() > 0.2 or not first.is_unique:
        return False
    if last.str.contains("\n").all():  # a note whose quotation mark is left open
        return False
    if grid.quoted or (
        first.str.isdecimal().all() and (to_numbers(last).notna() | is_missing(last)).all()
    ):
        return True
    raise InputError(
        f"{path} has more cells than headers in its rows. The first could be row names, or the "
        "last a note. Give each column a header, and put quotation marks around a cell that holds "
        "the separator."
    )


class Table:
    """The rows under the first header that has the `required` columns.

    `words` are the columns that hold names, and `numbers` those that hold numbers. `headers` gives
    the user's header for any of them. Faults add up until `finish`, so that one run names them all.
    """

    def __init__(
        self,
        path: Path,
        required: Collection[str],
        words: Collection[str],
        numbers: Collection[str],
        headers: Mapping[str, str | None],
        setting: str,
        numeric_rest: bool = False,
    ) -> None:
        self.path, self.notes = path, list[Note]()
        self._words = words
        self._faults: list[tuple[int, str]] = []
        self._marks: dict[str, tuple[int, str]] = {}  # The first number with each decimal mark.
        typed = {name: headers.get(name) or name for name in (*words, *numbers)}
        needed = [typed[name] for name in typed if name in required or headers.get(name)]
        grid = grids.read(path, needed, [typed[name] for name in words], setting, numeric_rest)
        if _has_row_names(path, grid):
            # As text, since the columns of names lay elsewhere than their headers.
            grid = grids.read(path, needed, [], setting, False) if numeric_rest else grid
            grid = grid._replace(header=["", *grid.header])
        if not grid.encoding.startswith("utf"):
            self.note(READ, f"its text as {grid.encoding} (if names look wrong, save it as UTF-8)")
        self.headers = [cell.strip() for cell in grid.header] + [""] * (
            grid.cells.shape[1] - len(grid.header)
        )
        self.cells = grid.cells
        # The others are plain numbers from top to bottom, which pandas has read already.
        self.worded = [place for place, kind in grid.cells.dtypes.items() if kind.kind not in "iuf"]
        for place in self.worded:
            self.cells[place] = per_spelling(self.cells[place], _tidied)

        self.places: dict[str, int] = {}
        self._spelt = list(map(plain, self.headers))
        for name, header in typed.items():
            self.find(name, header)
        if grid.titles > 0:
            self.note("row", f"1 to {grid.titles}" if grid.titles > 1 else "1", "above the header")
        if len(self.worded) == self.cells.shape[1]:
            maybe_empty = self.cells[self.cells[0].isin([""])]
            self.cells = self.cells.drop(maybe_empty.index[(maybe_empty == "").all(axis=1)])
        if grid.separator:
            self._check_splitting(grid)
        self._drop_further_headers([self.places[name] for name in numbers if name in self.places])

    def find(self, name: str, *headers: str) -> bool:
        """Know the first of these columns that the table has as `name`."""
        for header in headers:
            if self._spelt.count(plain(header)) > 1:
                raise InputError(
                    f"{self.path} has the column {header} twice. Rename or remove one."
                )
            if plain(header) in self._spelt:
                self.places[name] = self._spelt.index(plain(header))
                return True
        return False

    def others(self) -> dict[int, str]:
        """The headers of the columns that have one, but no name here."""
        known = self.places.values()
        return {n: header for n, header in enumerate(self.headers) if header and n not in known}

    def _check_splitting(self, grid: Grid) -> None:
        """Catch rows that a stray quotation mark swallowed, or that a stray separator shifted."""
        width = len(grid.header)
        for place, column in self.cells[self.worded].items():
            broken = column[per_spelling(column, lambda own: own.str.contains("[\r\n]"))]
            mark = re.escape(grid.separator)
            further = broken.str.replace(r"^[^\r\n]*", "", regex=True).str.count(mark)
            swallowed = (broken.str.count(mark) >= width - 1) & (further >= max(place, 1))
            rows = broken.index[swallowed | (place in self.places.values())]
            self.fault(
                rows,
                "a quotation mark is left open, and takes in the next row. Close it, or remove it.",
            )
        if self.cells.shape[1] > width and grid.header[-1]:
            last, extra = self.cells[width - 1], self.cells[width]
            in_a_name = (
                (width - 1 in self.places.values()) & to_numbers(last).isna() & ~is_missing(last)
            )
            self.fault(
                extra.index[to_numbers(extra).notna() | (in_a_name & (extra != ""))],
                "there are more cells than headers. Give each column a header, and put quotation "
                "marks around a cell that holds the separator.",
            )

    def _drop_further_headers(self, numeric: list[int]) -> None:
        """Joined files repeat the header, and surveys put two more rows of words below it."""
        again = self.cells
        for place in self.places.values():
            folded = per_spelling(again[place], lambda own: own.astype(str).str.casefold())
            again = again[folded.isin([self.headers[place].casefold()])]
        self.leave_out(self.cells.index.isin(again.index), "the header again")
        for row, cells in self.cells[numeric].head(2 * bool(numeric)).iterrows():
            worded = not (is_missing(cells) | cells.str.fullmatch(r"[\d\W]+")).any()
            if not worded or to_numbers(self.cells.loc[row].astype(str)).notna().any():
                break
            self.leave_out(
                self.cells.index == row, "words under the header, as a survey export has"
            )

    def note(self, kind: str, item: object, reason: str = "") -> None:
        self.notes.append(Note(str(self.path), kind, str(item), reason))

    def leave_out(self, rows: pd.Series, reason: str) -> None:
        for row in self.cells.index[rows]:
            self.note("row", row, reason)
        if rows.any():
            self.cells = self.cells[~rows]

    def fault(self, rows: Collection[int], problem: str | pd.Series) -> None:
        """`problem` may have its own wording for each row."""
        self._faults += [
            (row, problem if isinstance(problem, str) else problem[row]) for row in rows
        ]

    def text(self, name: str) -> pd.Series:
        """A column of names. One that the table does not have is empty."""
        if name not in self.places:
            return pd.Series("", self.cells.index, str)
        return self.cells[self.places[name]].astype(str)

    def need(self, *names: str, use: str = "") -> None:
        """Leave out the rows that have no value in any of these columns."""
        for name in names:
            self.leave_out(
                is_missing(self.cells[self.places[name]], name in self._words), f"no {name}{use}"
            )

    def numbers(self, column: pd.Series, what: str) -> pd.Series:
        """The numbers in some cells, with NaN for missing values."""
        values = to_numbers(column)
        wrong = column[values.isna() & ~is_missing(column)].astype(str)
        self.fault(wrong.index, f"{what} is '" + wrong + "'. Write a plain number, such as 0.75.")
        for mark in {",", "."} - self._marks.keys():
            if len(marked := column[values.notna() & column.str.contains(mark, regex=False)]):
                self._marks[mark] = marked.index[0], marked.iloc[0]
        return values

    def matrix(self, places: list[int]) -> pd.DataFrame:
        """The numbers in many columns, under their headers."""
        values, worded = self.cells[places], set(self.worded) & set(places)
        plain_ones = values.drop(columns=worded).to_numpy(float)
        for row, column in np.argwhere(np.trunc(plain_ones) != plain_ones)[:1]:
            self._marks.setdefault(".", (values.index[row], str(plain_ones[row, column])))
        for place in worded:
            values[place] = self.numbers(values[place], f"column '{self.headers[place]}'")
        return pd.DataFrame(values.to_numpy(float), values.index, [self.headers[n] for n in places])

    def counts(self, name: str) -> pd.Series:
        text = self.text(name)
        values = to_numbers(text)
        grouped = per_spelling(text, lambda own: own.str.fullmatch(_GROUPED))
        whole = (values >= 0) & (values % 1 == 0) & ~grouped
        wrong = text[~whole & ~is_missing(text)]
        self.fault(
            wrong.index, f"{name} is '" + wrong + "'. Write a whole count, with no separator."
        )
        return values

    def finish(self, what: str, used: Collection[int] = ()) -> list[Note]:
        """Raise all the faults at once, or say what was read. `used` are further columns."""
        if len(self._marks) == 2:
            (row, comma), (_, point) = self._marks[","], self._marks["."]
            self.fault(
                [row],
                f"'{comma}' has a comma but '{point}' has a point, so one of them may group "
                "thousands. Use one decimal mark, and no thousands separator.",
            )
        if self._faults:
            raise InputError(self._worded())
        if self.cells.empty:
            causes = some(dict.fromkeys(note.reason for note in self.notes if note.reason))
            raise InputError(
                f"{self.path} has a header but no rows to use"
                + f" ({causes})" * bool(causes)
                + ". Add them."
            )
        for place in sorted({*range(len(self.headers))} - {*used, *self.places.values()}):
            if self.headers[place] or (self.cells[place] != "").any():
                self.note("column", self.headers[place] or f"number {place + 1}", "not used")
        return [Note(str(self.path), READ, what), *self.notes]

    def _worded(self) -> str:
        rows: dict[str, list[int]] = {}
        for row, problem in sorted(set(self._faults)):
            rows.setdefault(problem, []).append(row)
        lines = [
            f"{self.path}, row{'s' * (len(own) > 1)} {some(own, 50)}: {problem}"
            for problem, own in rows.items()
        ]
        rest = len(lines) - _MOST_FAULTS
        return "\n".join(lines[:_MOST_FAULTS] + [f"And {rest:,} more faults."] * (rest > 0))
