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


def write_all(paths: Mapping[str, Path], tables: Mapping[str, pd.DataFrame]) -> None:
    for name, path in paths.items():
        write(path, tables[name])


def write_rows(path: Path, rows: Iterable[Mapping[str, Any]]) -> None:
    """Save rows as they come, so that memory stays flat. They all have the same keys."""
    rest, begun = iter(rows), False
    while some := list(islice(rest, _ROWS_AT_ONCE)):
        write(path, pd.DataFrame(some), append=begun)
        begun = True
