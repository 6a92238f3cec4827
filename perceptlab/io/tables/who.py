"""Find whose each row is: from one column or several, a file's name, or a wide table's row."""

import posixpath
import re

import pandas as pd

from perceptlab.base.errors import InputError, list_some
from perceptlab.base.notes import READ
from perceptlab.io.tables.cells import is_missing_name
from perceptlab.io.tables.headers import canonical
from perceptlab.io.tables.schema import Schema
from perceptlab.io.tables.summaries import leave_out_summary_people
from perceptlab.io.tables.table import Table

_USUAL_HEADER = r"(chooser|rater|subject|participant|observer|individual|animal|bee|bird)(_?id)?"


def _find_usual_column(table: Table, who: str, setting: str) -> None:
    """Passing over a column that says who would make the intervals too narrow."""
    headers = [
        header
        for header in table.other_columns().values()
        if re.fullmatch(_USUAL_HEADER, canonical(header))
    ]
    if len(headers) > 1:
        raise InputError(
            f"{table.path} has the columns {list_some(headers)}. Set {setting}.{who} to one, or "
            "to a list of those that together say who."
        )
    table.find_column(who, *headers)


def _join_columns(table: Table, who: str, headers: list[str]) -> None:
    """A row that lacks any of the parts is nobody's."""
    positions = [position for position in map(table.position_of, headers) if position is not None]
    table.settled_positions.update(positions)
    first, *others = [table.cells[position].astype(str) for position in positions]
    lacks_part = pd.concat(map(is_missing_name, [first, *others]), axis=1).any(axis=1)
    table.add_column(
        who, " and ".join(headers), first.str.cat(others, sep="/").mask(lacks_part, "")
    )


def _file_names(table: Table) -> pd.Series:
    stems = pd.Series([posixpath.splitext(name)[0] for name in table.origins.file_names])
    return stems.take(table.origins.file_numbers(table.cells.index)).set_axis(table.cells.index)


def _check_for_copied_files(table: Table, who: str) -> None:
    """Two files that agree in every cell, even in who gave them, are one session twice."""
    file_numbers = table.origins.file_numbers(table.cells.index)
    rows = pd.util.hash_pandas_object(table.cells, index=False)
    contents = rows.groupby(file_numbers).agg(tuple)
    copies = contents[contents.duplicated(keep=False) & (contents.map(len) > 1)]
    if len(copies):
        numbers = [number for number, content in copies.items() if content == copies.iloc[0]]
        names = list_some(table.origins.file_names[number] for number in numbers)
        raise InputError(f"{table.path}: {names} have the same rows and {who}. Keep one of them.")


def _name_by_files(table: Table, who: str) -> None:
    """Give a file's name to its rows, if none of them says who."""
    names = table.text(who)
    file_names = _file_names(table)
    is_unnamed = is_missing_name(names).groupby(file_names).transform("all")
    if is_unnamed.any():
        count = file_names[is_unnamed].nunique()
        table.add_note(READ, f"{who}s named by their files, since no column says who: {count:,}")
        header = table.header_of(who) if table.has_column(who) else who
        if table.has_column(who):
            table.settled_positions.add(table.positions[who])
        table.add_column(who, header, names.mask(is_unnamed, file_names))


def find_who(table: Table, who: str, schema: Schema, is_wide: bool) -> None:
    """Give the table the column `who`, if anything says who, and note what does."""
    headers = schema.headers_of(who)
    if len(headers) > 1:
        _join_columns(table, who, headers)
    if not table.has_column(who):
        _find_usual_column(table, who, schema.setting)
    if table.has_column(who) and schema.trial_columns:
        leave_out_summary_people(table, who)
        names = table.text(who).drop_duplicates()
        count = names[~is_missing_name(names)].str.casefold().nunique()
        table.add_note(READ, f"{who}s in the column {table.header_of(who)}: {count:,}")

    advice = f"if a column says who, name it in {schema.setting}.{who}"
    if is_wide and not table.has_column(who):
        rows = [f"row {table.origins.in_table(label)}" for label in table.cells.index]
        table.add_column(who, who, pd.Series(rows, index=table.cells.index, dtype=str))
        table.add_note(READ, f"each of {len(rows):,} rows as one {who} ({advice})")
    elif table.origins.has_many_files:
        _name_by_files(table, who)
        _check_for_copied_files(table, who)
    elif not table.has_column(who):
        table.add_note(READ, f"no {who} ({advice})")
