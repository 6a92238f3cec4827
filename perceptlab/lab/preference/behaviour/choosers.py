"""Find who gave each row of a table of choices or ratings."""

import re

import pandas as pd

from perceptlab.base.errors import InputError, list_some
from perceptlab.base.notes import READ
from perceptlab.io.tables.cells import is_missing_name, per_spelling
from perceptlab.io.tables.headers import canonical
from perceptlab.io.tables.table import Table

_USUAL_HEADER = r"(chooser|rater|subject|participant|observer|individual|animal|bee|bird)(_?id)?"


def _find_usual_column(table: Table, column: str) -> None:
    """Passing over a column that says who chose would make the intervals too narrow."""
    headers = [
        header
        for header in table.other_columns().values()
        if re.fullmatch(_USUAL_HEADER, canonical(header))
    ]
    if len(headers) > 1:
        raise InputError(
            f"{table.path} has the columns {list_some(headers)}. Set cost.columns.{column} to one."
        )
    table.find_column(column, *headers)


def read_choosers(table: Table, column: str) -> pd.Series:
    """Who gave each row, in lower case. Every cell is empty if the table does not say."""
    if not table.has_column(column):
        _find_usual_column(table, column)
    choosers = per_spelling(table.text(column), lambda cells: cells.str.casefold())
    if table.has_column(column):
        header = table.header_of(column)
        unnamed = choosers.index[is_missing_name(choosers)]
        table.add_fault(unnamed, f"there is no {header}. Give one on every row.")
        table.add_note(READ, f"{column}s in the column {header}: {choosers.nunique():,}")
    else:
        table.add_note(
            READ, f"no {column} (if a column says who, name it in cost.columns.{column})"
        )
    return choosers
