"""Find the rows in which a spreadsheet sums up the rows above."""

import numpy as np
import pandas as pd

from perceptlab.io.tables.cells import to_numbers
from perceptlab.io.tables.table import Table

_SUMMARY_WORDS = (
    r"(?:^|\s)(?:(?:sub)?totals?|sum|means?|average|median|variance|count|minimum|maximum|stdev|"
    r"st(?:an)?d(?:ard)?\.? ?(?:dev(?:iation)?|err(?:or)?)|mittelwert|gesamt|moyenne)(?:$|\s)"
)
# Any abbreviation could be a person. At the end of a table, the telling ones hardly ever are.
_TELLING_ABBREVIATIONS = ("", "m", "sd", "se", "sem", "std", "avg", "n")
_ABBREVIATIONS = (*_TELLING_ABBREVIATIONS, "mw", "md", "mdn", "var", "min", "max", "all")
_LAST_ROWS = 8  # Only these are compared with the rows above them.
_ROUNDING = 0.51  # in units of the last digit shown

# With any less, a person's scores could match a summary by chance.
_FEWEST_ROWS = 3
_FEWEST_COLUMNS = 2
_FEWEST_DECIMALS = 3  # in the whole row, for a mean or an SD


def _restates(text: pd.Series, values: pd.Series, above: pd.DataFrame) -> bool:
    """Whether a row is the mean, SD or sum of the rows `above`, to the digits that it shows."""
    values = values.dropna()
    if len(above) < _FEWEST_ROWS or len(values) < _FEWEST_COLUMNS:
        return False
    decimals = text[values.index].str.extract(r"[.,](\d+)", expand=False).str.len().fillna(0)
    above = above[values.index]
    statistics = [above.sum()]
    if decimals.min() >= 1 and decimals.sum() >= _FEWEST_DECIMALS:
        statistics += [above.mean(), above.std()]
    tolerance = _ROUNDING * 10.0**-decimals
    return any(((values - statistic).abs() <= tolerance).all() for statistic in statistics)


def _first_restating_row(
    table: Table, score_columns: list[str], has_summary_word: pd.Series
) -> int | None:
    """The first of the last rows whose values sum up those above it, if there is one."""
    text = table.cells[[table.positions[name] for name in score_columns]]
    values = text.apply(lambda column: to_numbers(column.str.removesuffix("%").str.strip()))
    for row in table.cells.index[-_LAST_ROWS:]:
        above = values[~has_summary_word].loc[: row - 1]
        if _restates(text.loc[row], values.loc[row], above):
            return int(row)
    return None


def leave_out_summaries(table: Table, id_column: str, score_columns: list[str]) -> None:
    """Leave out the rows that are named as summaries. A row that leaves doubt is a fault."""
    ids = table.text(id_column).str.casefold().str.rstrip(":.= ")
    has_summary_word = ids.str.contains(_SUMMARY_WORDS)
    is_abbreviation = ids.isin(_ABBREVIATIONS)
    restates = ids.index == _first_restating_row(table, score_columns, has_summary_word)

    # The block of summaries at the end starts at the first row that could be one.
    could_be_summary = has_summary_word | is_abbreviation
    in_last_run = np.logical_and.accumulate(could_be_summary[::-1])[::-1]
    in_block = np.logical_or.accumulate((in_last_run & has_summary_word) | restates)

    is_mean_before_sd = (ids == "m") & (ids.shift(-1) == "sd")
    is_sd_after_mean = is_mean_before_sd.shift(fill_value=False)
    is_summary = (
        has_summary_word | (in_block & is_abbreviation) | is_mean_before_sd | is_sd_after_mean
    )
    is_suspect = (in_last_run & ids.isin(_TELLING_ABBREVIATIONS)) | restates
    table.add_fault(
        ids[is_suspect & ~is_summary].index,
        "this looks like a summary of the rows above. Remove it or, if it is a person, move it up.",
    )
    table.leave_out(is_summary, "a summary of other rows")
