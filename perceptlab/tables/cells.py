"""What a cell holds: a number in any of its spellings, a missing value, or words."""

import numpy as np
import pandas as pd

_NO_NAME = ["", "na", "n/a", "#n/a", "<na>", "nan"]
_NO_NUMBER = [*_NO_NAME, "null", "#null!", "none", ".", "-"]
_NUMBER = r"[+-]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?"


def is_parsed(column: pd.Series) -> bool:
    """Whether pandas has already read all of the column as numbers."""
    return bool(column.dtype.kind in "iuf")


def is_missing(column: pd.Series, names: bool = False) -> pd.Series:
    return (
        column.isna()
        if is_parsed(column)
        else column.str.lower().isin(_NO_NAME if names else _NO_NUMBER)
    )


def to_numbers(column: pd.Series) -> pd.Series:
    """With a decimal point or comma. Anything else becomes NaN."""
    if is_parsed(column):
        return column.astype(float).replace([np.inf, -np.inf], np.nan)
    # Each spelling is parsed once: columns of scores and counts have few.
    places, spellings = column.factorize()
    text = spellings.str.normalize("NFKC").str.replace("\N{MINUS SIGN}", "-").to_series()
    values = text.where(text.str.fullmatch(_NUMBER)).str.replace(",", ".").astype(float)
    return to_numbers(pd.Series(values.to_numpy()[places], column.index))
