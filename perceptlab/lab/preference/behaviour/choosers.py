"""Find who gave each row of a table of choices or ratings."""

import pandas as pd

from perceptlab.io.tables.cells import is_missing_name, per_spelling
from perceptlab.io.tables.table import Table


def read_choosers(table: Table, column: str) -> pd.Series:
    """Who gave each row, in lower case. Every cell is empty if the table does not say."""
    choosers = per_spelling(table.text(column), lambda cells: cells.str.casefold())
    if table.has_column(column):
        unnamed = choosers.index[is_missing_name(choosers)]
        table.add_fault(unnamed, f"there is no {table.header_of(column)}. Give one on every row.")
    return choosers
