"""Catch the rows of a text file that a stray quotation mark or separator has spoilt."""

import re
from functools import cache

import pandas as pd

from perceptlab.io.tables.cells import MISSING_VALUES, NUMBER, is_missing, per_spelling, to_numbers
from perceptlab.io.tables.grids import Grid
from perceptlab.io.tables.table import Table


class _RowLikeness:
    """Tells a line that could be one of a table's rows from a line of prose or markup."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._holds_numbers = cache(self._mostly_holds_numbers)

    def _mostly_holds_numbers(self, position: int) -> bool:
        cells = self._grid.cells[position].drop_duplicates().astype(str).str.strip()
        return bool(to_numbers(cells[~is_missing(cells)]).notna().mean() > 0.5)

    def _could_be_row(self, line: str, fewest_cells: int) -> bool:
        separator = self._grid.separator
        cells = [cell.strip(' "').lower() for cell in line.split(separator)]
        if not fewest_cells <= len(cells) <= self._grid.cells.shape[1] + 1:
            return False
        numbers = [
            cell
            for position, cell in enumerate(cells[: len(self._grid.header)])
            if self._holds_numbers(position) and cell not in MISSING_VALUES
        ]
        if numbers:
            return any(re.fullmatch(f"{NUMBER}%?", cell) for cell in numbers)
        is_prose = separator == " " or f"{separator} " in line
        is_markup = line.lstrip().startswith("<") or line.rstrip().endswith((">", ";"))
        return not is_prose and not is_markup

    def swallows_rows(self, text: str, position: int) -> bool:
        width = len(self._grid.header)
        if width == 1:
            return True
        if text.count(self._grid.separator) < width - 1:
            return False
        first, *later = text.splitlines()
        # A mark in the first column takes in the rest of its own row.
        lines = later if position else [first, *later]
        return any(self._could_be_row(line, min(max(position + 1, 2), width)) for line in lines)


def check_open_quotes(table: Table, grid: Grid) -> None:
    """Catch rows that lie between two marks. A cell may well run over several lines otherwise.

    The cells must still be as they were loaded, with the line breaks and tabs at their ends.
    """
    likeness = _RowLikeness(grid)
    for position in table.text_positions:
        column = grid.cells[position].astype(str)
        multiline = column[per_spelling(column, _has_line_break)]
        swallowing = [text for text in multiline.unique() if likeness.swallows_rows(text, position)]
        table.add_fault(
            multiline.index[multiline.isin(swallowing)],
            "a quotation mark is left open, and takes in the next row. Close it, or remove it.",
        )


def _has_line_break(cells: pd.Series) -> pd.Series:
    return cells.str.contains("[\r\n]")


def check_stray_separators(table: Table, grid: Grid) -> None:
    """Catch rows that a separator within a number or a name shifted."""
    if not grid.has_surplus_cells:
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
