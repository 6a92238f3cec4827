"""Write the workflow's own CSV tables."""

import csv
from collections.abc import Iterable, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

# A spreadsheet would run text that starts with one of these, so it gets an apostrophe in front.
_FORMULA = ("=", "+", "-", "@", "\t", "\r", "'")


def _cell(value: Any) -> Any:
    if isinstance(value, str):
        return "'" + value if value.startswith(_FORMULA) else value
    if isinstance(value, float):
        return "" if value != value else f"{value + 0:.12g}"
    return value


def _write(path: Path, header: Iterable[str], rows: Iterable[Iterable[Any]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(header)
        writer.writerows(map(_cell, row) for row in rows)


def write(path: Path, table: Any) -> None:
    """Save a DataFrame, or a mapping of columns."""
    _write(path, table.keys(), zip(*(column for _, column in table.items()), strict=True))


def write_all(paths: Mapping[str, Path], tables: Mapping[str, Any]) -> None:
    for name, path in paths.items():
        write(path, tables[name])


def write_rows(path: Path, rows: Iterable[Mapping[str, Any]]) -> None:
    """Save rows as they come. They all have the keys of the first, in its order."""
    rest = iter(rows)
    first = next(rest)
    _write(path, first, (row.values() for row in chain([first], rest)))
