"""Find the rows in which a spreadsheet sums up the rows above."""

import numpy as np
import pandas as pd

from perceptlab.io.tables.cells import to_numbers
from perceptlab.io.tables.reader import Table

_WORDS = (
    r"(?:^|\s)(?:(?:sub)?totals?|sum|means?|average|median|variance|count|minimum|maximum|stdev|"
    r"st(?:an)?d(?:ard)?\.? ?(?:dev(?:iation)?|err(?:or)?)|mittelwert|gesamt|moyenne)(?:$|\s)"
)
# Any of these could be a person. At the end of a table, the first few hardly ever are.
_TELLING = "", "m", "sd", "se", "sem", "std", "avg", "n"
_INITIALS = (*_TELLING, "mw", "md", "mdn", "var", "min", "max", "all")
_LAST_ROWS = 8


def _restates(cells: pd.DataFrame, values: pd.DataFrame, row: int, above: pd.DataFrame) -> bool:
    """Whether this row is the mean, SD or sum of the rows `above`, to the digits that it shows."""
    own = values.loc[row].dropna()
    if len(above) < 3 or len(own) < 2:
        return False
    digits = cells.loc[row, own.index].str.extract(r"[.,](\d+)", expand=False).str.len().fillna(0)
    known = above[own.index]
    shown = [
        known.sum(),
        *([known.mean(), known.std()] if digits.min() >= 1 and digits.sum() >= 3 else []),
    ]
    return any(((own - each).abs() <= 0.51 * 10.0**-digits).all() for each in shown)


def leave_out_summaries(table: Table, key: str, scores: list[str]) -> None:
    """Those that are named as such go. Where a name or the values leave doubt, that is a fault."""
    names = table.text(key).str.casefold().str.rstrip(":.= ")
    worded, initials = names.str.contains(_WORDS), names.isin(_INITIALS)
    last = table.cells.index[-_LAST_ROWS:]
    cells = table.cells[[table.places[name] for name in scores]]
    values = cells.apply(lambda column: to_numbers(column.str.removesuffix("%").str.strip()))

    # The block of summaries at the end starts at the first row that could be one.
    start = next(
        (row for row in last if _restates(cells, values, row, values[~worded].loc[: row - 1])), None
    )
    to_the_end = np.logical_and.accumulate((worded | initials)[::-1])[::-1]
    block = np.logical_or.accumulate((to_the_end & worded) | (names.index == start))
    mean_then_sd = (names == "m") & (names.shift(-1) == "sd")
    sure = worded | (block & initials) | mean_then_sd | mean_then_sd.shift(fill_value=False)
    doubtful = names[~sure & ((to_the_end & names.isin(_TELLING)) | (names.index == start))]
    table.fault(
        doubtful.index,
        "this looks like a summary of the rows above. Remove it or, if it is a person, move it up.",
    )
    table.leave_out(sure, "a summary of other rows")
