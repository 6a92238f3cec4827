"""Write the workflow's own CSV tables."""

from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

# A spreadsheet would run text that starts with one of these, so it gets an apostrophe in front.
_FORMULA = ("=", "+", "-", "@", "\t", "\r", "'")
_ROWS_AT_ONCE = 50_000


def _inert(column: pd.Series) -> pd.Series:
    if pd.api.types.is_numeric_dtype(column):
        return column + 0.0 if column.dtype.kind == "f" else column  # No -0.
    return column.map(lambda v: f"'{v}" if isinstance(v, str) and v.startswith(_FORMULA) else v)


def write(path: Path, table: pd.DataFrame, append: bool = False) -> None:
    safe = pd.DataFrame(
        {name: _inert(column) for name, column in table.reset_index(drop=True).items()}
    )
    safe.to_csv(
        path,
        mode="a" if append else "w",
        header=not append and list(_inert(safe.columns.to_series().astype(object))),
        index=False,
        float_format="%.12g",
        lineterminator="\n",
    )


def write_parts(path: Path, parts: Iterable[pd.DataFrame]) -> None:
    """Save them as they come, so that memory stays flat. They all have the same columns."""
    for number, part in enumerate(parts):
        write(path, part, append=number > 0)


def write_all(
    paths: Mapping[str, Path], tables: Mapping[str, pd.DataFrame | Iterable[pd.DataFrame]]
) -> None:
    for name, path in paths.items():
        write_parts(
            path, [tables[name]] if isinstance(tables[name], pd.DataFrame) else tables[name]
        )


def write_rows(path: Path, rows: Iterable[Mapping[str, Any]]) -> None:
    rest = iter(rows)
    write_parts(path, map(pd.DataFrame, iter(lambda: list(islice(rest, _ROWS_AT_ONCE)), [])))
