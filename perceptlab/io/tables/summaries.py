"""Find the rows in which a spreadsheet sums up the rows above."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from perceptlab.io.tables.cells import per_spelling, to_numbers
from perceptlab.io.tables.spellings import has_picture_ending
from perceptlab.io.tables.table import Table

_SUMMARY_WORDS = (
    r"(?:^|\s)(?:(?:sub)?totals?|sum|means?|average|median|variance|count|minimum|maximum|stdev|"
    r"st(?:an)?d(?:ard)?\.? ?(?:dev(?:iation)?|err(?:or)?)|mittelwert|gesamt|moyenne)(?:$|\s)"
)
# Any abbreviation could be a person. At the end of a table, the telling ones hardly ever are.
_TELLING_ABBREVIATIONS = ("", "m", "sd", "se", "sem", "std", "avg", "n")
_ABBREVIATIONS = (*_TELLING_ABBREVIATIONS, "mw", "md", "mdn", "var", "min", "max", "all")
_LAST_ROWS = 8  # Only these are compared with the rows above them.
_COLUMNS_COMPARED = 12  # of a wide table
_SUMMARY = "a summary of other rows"
_SUSPECT = (
    "this looks like a summary of the rows above. Remove it or, if it is a person, move it up."
)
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
    table: Table, positions: list[int], has_summary_word: pd.Series
) -> int | None:
    """The first of the last rows whose values sum up those above it, if there is one."""
    text = table.cells[positions]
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
    positions = [table.positions[name] for name in score_columns]
    restates = ids.index == _first_restating_row(table, positions, has_summary_word)

    # The block of summaries at the end starts at the first row that could be one.
    could_be_summary = has_summary_word | is_abbreviation
    in_last_run = np.logical_and.accumulate(could_be_summary[::-1])[::-1]
    in_block = np.logical_or.accumulate((in_last_run & has_summary_word) | restates)

    is_mean_before_sd = (ids == "m") & (ids.shift(-1) == "sd")
    is_sd_after_mean = is_mean_before_sd.shift(fill_value=False)
    is_summary = (
        has_summary_word | (in_block & is_abbreviation) | is_mean_before_sd | is_sd_after_mean
    )
    is_anyone_named = (ids != "").any()  # If not, a row without an id is like any other.
    is_suspect = (in_last_run & ids.isin(_TELLING_ABBREVIATIONS) & is_anyone_named) | restates
    table.add_fault(ids[is_suspect & ~is_summary].index, _SUSPECT)
    table.leave_out(is_summary, _SUMMARY)


def leave_out_totals(
    table: Table, position: int, is_picture: Callable[[str], object] = has_picture_ending
) -> None:
    """Leave out the last rows of each file, from one that this column calls Total or the like.

    A name that other rows of the file share is a real one, as the class "average" may be.
    So is a picture's, such as "mean face.png".
    """
    names = table.cells[position].astype(str).str.casefold().str.rstrip(":.= ")
    files = table.origins.file_numbers(names.index)
    is_single = ~pd.MultiIndex.from_arrays([files, names]).duplicated(keep=False)
    has_summary_word = per_spelling(names, lambda cells: cells.str.contains(_SUMMARY_WORDS))
    could_be_summary = (has_summary_word | names.isin(_ABBREVIATIONS)) & is_single
    could_be_summary &= ~names.isin(list(filter(is_picture, names[could_be_summary])))
    in_last_run = could_be_summary[::-1].groupby(files[::-1]).cummin()[::-1]
    in_block = (in_last_run & has_summary_word).groupby(files).cummax()
    table.leave_out(in_block.astype(bool), _SUMMARY)


def leave_out_summary_people(table: Table, who: str) -> None:
    """Leave out the trials of a "person" who is called Mean or the like."""
    names = table.text(who)
    distinct = names.drop_duplicates()
    summaries = distinct[distinct.str.casefold().str.fullmatch(_SUMMARY_WORDS)]
    table.leave_out(names.isin(summaries), _SUMMARY)


def leave_out_wide_summaries(table: Table, picture_positions: list[int]) -> None:
    """The same where any first column may name the summaries, or none does."""
    for position in range(min(picture_positions)):
        leave_out_totals(table, position)
    compared = picture_positions[:_COLUMNS_COMPARED]
    if len(compared) > _FEWEST_COLUMNS:
        row = _first_restating_row(table, compared, pd.Series(False, index=table.cells.index))
        table.add_fault([] if row is None else [row], _SUSPECT)
