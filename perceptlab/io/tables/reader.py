"""The step before every reader: open a user's table, however it was saved, and tidy it."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from perceptlab.base.errors import InputError
from perceptlab.base.notes import READ, ROW
from perceptlab.io.tables.cells import is_missing, per_spelling, to_numbers
from perceptlab.io.tables.formats import read_grid
from perceptlab.io.tables.grids import Grid
from perceptlab.io.tables.settings import TableSource
from perceptlab.io.tables.table import Table

_SURVEY_HEADER_ROWS = 2  # under the header proper
# If row names push every cell to the right, the last column is nearly full.
_MOST_EMPTY_SHARE = 0.2


@dataclass(frozen=True, kw_only=True)
class Schema:
    """The columns that one kind of table may have, by our names for them.

    Attributes
    ----------
    name_columns
        The columns that hold names, in which 007 is not 7.
    number_columns
        The columns that hold numbers.
    required
        Those of either sort that the table must have.
    headers
        The user's header for any column. A column that is given one is required too.
    setting
        Where the user gives those headers, as messages call it.
    others_are_numbers
        Whether further columns mostly hold numbers, and so are worth parsing as they are loaded.
    """

    name_columns: Sequence[str]
    number_columns: Sequence[str] = ()
    required: Collection[str]
    headers: Mapping[str, str | None]
    setting: str
    others_are_numbers: bool = False

    @property
    def columns(self) -> list[str]:
        return [*self.name_columns, *self.number_columns]

    def header_of(self, name: str) -> str:
        return self.headers.get(name) or name

    def required_headers(self) -> list[str]:
        return [
            self.header_of(name)
            for name in self.columns
            if name in self.required or self.headers.get(name)
        ]


def read_table(source: TableSource | Path, schema: Schema) -> Table:
    """The rows of data under the first header that has the schema's required columns."""
    path = Path(TableSource.of(source).path)
    grid = _load(path, schema)
    table = Table(path, grid)
    _note_how_it_was_saved(table, grid)
    _tidy_text(table)
    for name in schema.columns:
        table.find_column(name, schema.header_of(name))
    _drop_empty_rows(table)
    if grid.separator:
        _check_open_quotes(table, grid)
        _check_stray_separators(table, grid)
    _leave_out_repeated_headers(table)
    _leave_out_survey_headers(table, schema.number_columns)
    return table


def _load(path: Path, schema: Schema) -> Grid:
    """The file's cells, with each header above its own column."""
    required = schema.required_headers()
    name_headers = [schema.header_of(name) for name in schema.name_columns]
    grid = read_grid(path, required, name_headers, schema.setting, schema.others_are_numbers)
    if not _has_row_names(path, grid):
        return grid
    if schema.others_are_numbers:
        # Again as text, since the columns of names lay elsewhere than their headers.
        grid = read_grid(path, required, [], schema.setting, parse_numbers=False)
    return grid._replace(header=["", *grid.header])


def _has_surplus_cells(grid: Grid) -> bool:
    """Whether the rows of a text file may go on beyond a header that has no empty end."""
    return bool(grid.separator and grid.cells.shape[1] > len(grid.header) and grid.header[-1])


def _has_row_names(path: Path, grid: Grid) -> bool:
    """R's write.table starts each row with its name, but gives that column no header."""
    if not _has_surplus_cells(grid):
        return False
    rows = grid.cells[0].astype(str) != ""
    first = grid.cells[0].astype(str)[rows]
    surplus = grid.cells[len(grid.header)].astype(str)[rows]
    if first.empty or not first.is_unique or (surplus == "").mean() > _MOST_EMPTY_SHARE:
        return False
    if surplus.str.contains("\n").all():  # It is a remark whose quotation mark is left open.
        return False
    if grid.header_is_quoted:
        return True
    if first.str.isdecimal().all() and (to_numbers(surplus).notna() | is_missing(surplus)).all():
        return True
    raise InputError(
        f"{path} has more cells than headers in its rows. The first could be row names, or the "
        "last a note. Give each column a header, and put quotation marks around a cell that holds "
        "the separator."
    )


def _note_how_it_was_saved(table: Table, grid: Grid) -> None:
    if not grid.encoding.startswith("utf"):
        table.add_note(READ, f"its text as {grid.encoding} (if names look wrong, save it as UTF-8)")
    if grid.rows_above > 0:
        rows = f"1 to {grid.rows_above}" if grid.rows_above > 1 else "1"
        table.add_note(ROW, rows, "above the header")


def _tidy_text(table: Table) -> None:
    def tidy(cells: pd.Series) -> pd.Series:
        return cells.astype(str).str.strip().str.normalize("NFC")

    for position in table.text_positions:
        table.cells[position] = per_spelling(table.cells[position], tidy)


def _drop_empty_rows(table: Table) -> None:
    if len(table.text_positions) < table.cells.shape[1]:
        return  # A column that was parsed has a number in every row.
    candidates = table.cells[table.cells[0].isin([""])]
    is_empty = (candidates == "").all(axis=1)
    table.cells = table.cells.drop(candidates.index[is_empty])


def _check_open_quotes(table: Table, grid: Grid) -> None:
    """Catch rows that a stray quotation mark swallowed.

    A remark may well run over several lines, unless it holds enough separators to be another row.
    A cell that a reader uses never does.
    """
    separator = re.escape(grid.separator)
    separators_in_a_row = len(grid.header) - 1
    for position, column in table.cells[table.text_positions].items():
        multiline = column[per_spelling(column, lambda cells: cells.str.contains("[\r\n]"))]
        later_lines = multiline.str.replace(r"^[^\r\n]*", "", regex=True)
        could_hold_a_row = multiline.str.count(separator) >= separators_in_a_row
        reaches_this_column = later_lines.str.count(separator) >= max(position, 1)
        is_used = position in table.positions.values()
        table.add_fault(
            multiline.index[(could_hold_a_row & reaches_this_column) | is_used],
            "a quotation mark is left open, and takes in the next row. Close it, or remove it.",
        )


def _check_stray_separators(table: Table, grid: Grid) -> None:
    """Catch rows that a separator within a number or a name shifted."""
    if not _has_surplus_cells(grid):
        return
    last_position = len(grid.header) - 1
    last = table.cells[last_position]
    surplus = table.cells[last_position + 1]
    is_shifted = to_numbers(surplus).notna()
    if last_position in table.positions.values():
        is_name = to_numbers(last).isna() & ~is_missing(last)
        is_shifted |= is_name & (surplus != "")
    table.add_fault(
        surplus.index[is_shifted],
        "there are more cells than headers. Give each column a header, and put quotation "
        "marks around a cell that holds the separator.",
    )


def _leave_out_repeated_headers(table: Table) -> None:
    """Files that were joined repeat the header."""
    repeats = table.cells
    for position in table.positions.values():
        folded = per_spelling(repeats[position], lambda cells: cells.astype(str).str.casefold())
        repeats = repeats[folded.isin([table.headers[position].casefold()])]
    table.leave_out(table.cells.index.isin(repeats.index), "the header again")


def _leave_out_survey_headers(table: Table, number_columns: Sequence[str]) -> None:
    """Surveys put further rows of words below the header."""
    positions = [table.positions[name] for name in number_columns if table.has_column(name)]
    if not positions:
        return
    for row, cells in table.cells[positions].head(_SURVEY_HEADER_ROWS).iterrows():
        lacks_words = is_missing(cells) | cells.str.fullmatch(r"[\d\W]+")
        if lacks_words.any():
            break
        if to_numbers(table.cells.loc[row].astype(str)).notna().any():
            break
        table.leave_out(table.cells.index == row, "words under the header, as a survey export has")
