"""Write the workflow's own CSV tables."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path

import pandas as pd

# A spreadsheet would run text that starts with one of these, so it gets an apostrophe in front.
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")
_ROWS_AT_ONCE = 50_000


def _escape(cell: object) -> object:
    if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS):
        return f"'{cell}"
    return cell


def _prepare_column(column: pd.Series) -> pd.Series:
    if not pd.api.types.is_numeric_dtype(column):
        return column.map(_escape)
    if column.dtype.kind == "f":
        return column + 0.0  # This turns -0 into 0.
    return column


def write(path: Path, table: pd.DataFrame, append: bool = False) -> None:
    """Save a table without its index. Rows that are appended get no header."""
    table = table.reset_index(drop=True)
    prepared = pd.DataFrame({name: _prepare_column(column) for name, column in table.items()})
    header = [_escape(name) for name in prepared.columns]
    prepared.to_csv(
        path,
        mode="a" if append else "w",
        header=False if append else header,
        index=False,
        float_format="%.12g",
        lineterminator="\n",
    )


def write_parts(path: Path, parts: Iterable[pd.DataFrame]) -> None:
    """Save parts with the same columns as they come, so that memory stays flat."""
    for number, part in enumerate(parts):
        write(path, part, append=number > 0)


def write_all(
    paths: Mapping[str, Path], tables: Mapping[str, pd.DataFrame | Iterable[pd.DataFrame]]
) -> None:
    """Save at each path the table of the same name, which may come whole or in parts."""
    for name, path in paths.items():
        table = tables[name]
        if isinstance(table, pd.DataFrame):
            write(path, table)
        else:
            write_parts(path, table)


def _batches(rows: Iterable[Mapping[str, object]]) -> Iterator[pd.DataFrame]:
    remaining = iter(rows)
    while batch := list(islice(remaining, _ROWS_AT_ONCE)):
        yield pd.DataFrame(batch)


def write_rows(path: Path, rows: Iterable[Mapping[str, object]]) -> None:
    """Save rows with the same keys as they come, so that memory stays flat."""
    write_parts(path, _batches(rows))
