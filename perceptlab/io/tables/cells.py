"""What a cell holds: a number in any of its spellings, a missing value, or words."""

from collections.abc import Callable

import numpy as np
import pandas as pd

_NO_NAME = ["", "na", "n/a", "#n/a", "<na>", "nan"]
_NO_NUMBER = [*_NO_NAME, "null", "#null!", "none", ".", "-"]
_NUMBER = r"[+-]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?"


def is_parsed(column: pd.Series) -> bool:
    """Whether pandas has already read all of the column as numbers."""
    return bool(column.dtype.kind in "iuf")


def per_spelling(column: pd.Series, change: Callable[[pd.Series], pd.Series]) -> pd.Series:
    """`change(column)`, worked out once for each spelling: a long column has few."""
    places, spellings = column.factorize(use_na_sentinel=False)
    return change(pd.Series(spellings)).take(places).set_axis(column.index)


def is_missing(column: pd.Series, names: bool = False) -> pd.Series:
    if is_parsed(column):
        return column.isna()
    return per_spelling(column, lambda own: own.str.lower().isin(_NO_NAME if names else _NO_NUMBER))


def _parsed(column: pd.Series) -> pd.Series:
    text = column.str.normalize("NFKC").str.replace("\N{MINUS SIGN}", "-")
    return text.where(text.str.fullmatch(_NUMBER)).str.replace(",", ".").astype(float)


def to_numbers(column: pd.Series) -> pd.Series:
    """With a decimal point or comma. Anything else becomes NaN."""
    values = column.astype(float) if is_parsed(column) else per_spelling(column, _parsed)
    return values.replace([np.inf, -np.inf], np.nan)
