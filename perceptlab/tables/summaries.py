"""Find the rows in which a spreadsheet sums up the rows above."""

import numpy as np
import pandas as pd

from perceptlab.tables.cells import to_numbers
from perceptlab.tables.reader import Table

_WORDS = (
    r"(grand |sub|overall )?(totals?|sum|means?|average|median|variance|count|minimum|maximum|"
    r"st(an)?d(ard)?\.? ?(dev(iation)?|err(or)?)|stdev)( \(.*| of .*| score)?"
)
_INITIALS = r"m|mw|md|mdn|sd|se|sem|std|var|avg|n|min|max|all"  # Any of these could be a person.
_LAST_ROWS = 8


def _restates(cells: pd.DataFrame, values: pd.DataFrame, row: int, above: pd.DataFrame) -> bool:
    """Whether this row is the mean, SD or sum of the rows `above`, to the digits that it shows."""
    own = values.loc[row].dropna()
    if len(above) < 3 or len(own) < 2:
        return False
    digits = cells.loc[row, own.index].str.extract(r"[.,](\d+)", expand=False).str.len().fillna(0)
    known = above[own.index]
    shown = [known.sum(), *([known.mean(), known.std()] if (digits >= 2).all() else [])]
    return any(((own - each).abs() <= 0.51 * 10.0**-digits).all() for each in shown)


def leave_out_summaries(table: Table, key: str, scores: list[str]) -> None:
    """Those that are named as such go. Where a name or the values leave doubt, that is a fault."""
    names = table.text(key).str.casefold().str.rstrip(":.= ")
    worded, initials = names.str.fullmatch(_WORDS), names.str.fullmatch(_INITIALS)
    last = table.cells.index[-_LAST_ROWS:]
    cells = table.cells[[table.places[name] for name in scores]]
    values = cells.apply(lambda column: to_numbers(column.str.removesuffix("%").str.strip()))

    # The block of summaries at the end starts at the first row that could be one.
    start = next(
        (row for row in last if _restates(cells, values, row, values[~worded].loc[: row - 1])), None
    )
    named_to_the_end = np.logical_and.accumulate((worded | initials)[::-1])[::-1]
    block = named_to_the_end | (names.index >= start if start else False)
    sure = worded | (block & initials & bool(start or (worded & block).any()))
    doubtful = names[~sure & ((block & initials) | (names.index == start))]
    table.fault(
        doubtful.index,
        "this looks like a summary of the rows above. Remove it or, if it is a person, move it up.",
    )
    table.leave_out(sure, "a summary of other rows")
