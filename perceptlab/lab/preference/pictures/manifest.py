"""Read a table that lists the user's pictures."""

from pathlib import Path

import pandas as pd

from perceptlab.base.notes import READ, Note
from perceptlab.base.public_names import short_public_names
from perceptlab.io.tables.cells import is_missing, is_missing_name, to_numbers, to_records
from perceptlab.io.tables.headers import canonical
from perceptlab.io.tables.manifest_columns import (
    find_files,
    read_conditions,
    read_paths,
    without_shared_folder,
)
from perceptlab.io.tables.reader import Schema, read_table
from perceptlab.io.tables.settings import TableSource
from perceptlab.io.tables.summaries import leave_out_totals
from perceptlab.io.tables.table import Table
from perceptlab.lab.preference.pictures.settings import Columns, Stimulus

# Columns that number the rows. They are no measures.
_ROW_NAME_HEADERS = ("index", "unnamed:_0")


def _read_names(table: Table) -> pd.Series:
    """Each picture's path or, since figures and pages show these, less of it if it is private."""
    paths = read_paths(table, "path")
    names = paths.map(short_public_names(paths))
    table.add_fault(
        names.index[names.duplicated()], "this picture is listed twice. Remove one row."
    )
    return names


def _mostly_holds_numbers(cells: pd.Series) -> bool:
    filled = cells[~is_missing(cells)]
    return bool(to_numbers(filled).notna().mean() > 0.5)


def _read_measures(table: Table) -> pd.DataFrame:
    """The user's own measures, under their headers."""
    measures = {}
    for position, header in table.other_columns().items():
        cells = table.cells[position]
        if canonical(header) not in _ROW_NAME_HEADERS and _mostly_holds_numbers(cells):
            # This marks the column as used, and refuses a header that is there twice.
            table.find_column(header, header)
            measures[header] = table.parse_numbers(cells, header)
    if measures:
        table.add_note(READ, f"your own measures: {', '.join(measures)}")
    return pd.DataFrame(measures, index=table.cells.index)


def read_stimuli(source: TableSource | Path, columns: Columns) -> tuple[list[Stimulus], list[Note]]:
    """The listed pictures. Every further column that mostly holds numbers is a measure."""
    schema = Schema(
        name_columns=["path", "mask", "condition", "id"],
        required=["path"],
        headers=columns.model_dump(),
        setting="cost.columns",
    )
    table = read_table(source, schema)
    table.leave_out_unnamed("path")
    leave_out_totals(table, table.positions["path"])
    names = _read_names(table)
    measures = to_records(_read_measures(table))
    files = find_files(table, "path")
    masks = find_files(table, "mask")
    conditions = read_conditions(table)
    aliases = without_shared_folder(read_paths(table, "path"))
    ids = table.text("id").mask(is_missing_name(table.text("id")), "")
    rows = zip(names, files, masks, conditions, measures, aliases, ids, strict=True)
    stimuli = [Stimulus(*fields) for fields in rows]
    return stimuli, table.finish(f"{len(stimuli):,} rows")
