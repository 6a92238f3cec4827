"""What a cell holds: a number in any of its spellings, a missing value, or words."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

_MISSING_NAMES = ["", "na", "n/a", "#n/a", "<na>", "nan"]
MISSING_VALUES = [*_MISSING_NAMES, "null", "#null!", "none", ".", "-"]
NUMBER = r"[+-]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?"
NUMERIC_KINDS = "iuf"  # NumPy's codes for signed, unsigned and floating-point types.


def is_parsed(column: pd.Series) -> bool:
    """Whether pandas has already read all of the column as numbers."""
    return column.dtype.kind in NUMERIC_KINDS


def per_spelling(column: pd.Series, transform: Callable[[pd.Series], pd.Series]) -> pd.Series:
    """`transform(column)`, worked out once for each spelling, since a long column has few."""
    codes, spellings = column.factorize(use_na_sentinel=False)
    transformed = transform(pd.Series(spellings))
    return transformed.take(codes).set_axis(column.index)


def _is_among(column: pd.Series, markers: list[str]) -> pd.Series:
    if is_parsed(column):
        return column.isna()
    return per_spelling(column, lambda text: text.str.lower().isin(markers))


def is_missing(column: pd.Series) -> pd.Series:
    """Which cells are empty, or hold any of the usual marks for a missing value."""
    return _is_among(column, MISSING_VALUES)


def is_missing_name(column: pd.Series) -> pd.Series:
    """Like `is_missing`, but marks that could be names, such as "none" and "-", are not missing."""
    return _is_among(column, _MISSING_NAMES)


def _parse_numbers(column: pd.Series) -> pd.Series:
    text = column.str.normalize("NFKC").str.replace("\N{MINUS SIGN}", "-")
    numerals = text.where(text.str.fullmatch(NUMBER))
    return numerals.str.replace(",", ".").astype(float)


def to_numbers(column: pd.Series) -> pd.Series:
    """The finite numbers, with a decimal point or comma. Anything else becomes NaN."""
    values = column.astype(float) if is_parsed(column) else per_spelling(column, _parse_numbers)
    return values.replace([np.inf, -np.inf], np.nan)


def to_records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    """A dictionary for each row, with None for a missing value.

    Unlike `DataFrame.to_dict`, this keeps the rows of a frame that has no columns.
    """
    values = frame.astype(object).where(frame.notna(), None)
    return [dict(zip(values.columns, row, strict=True)) for row in values.to_numpy().tolist()]
