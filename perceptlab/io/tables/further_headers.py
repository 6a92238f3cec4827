"""Find the rows below a table's header that are headers too."""

from collections.abc import Collection

import pandas as pd

from perceptlab.base.errors import InputError
from perceptlab.io.tables.cells import is_missing, per_spelling, to_numbers
from perceptlab.io.tables.codes import is_among, without_words
from perceptlab.io.tables.headers import canonical
from perceptlab.io.tables.table import Table

_SURVEY_HEADER_ROWS = 2  # under the header proper
_NO_WORDS = r"[\d\W]+|#.*|Err:\d+"  # The last two are a spreadsheet's errors, such as #DIV/0!.
_COLUMNS_TESTED = 20  # This many columns of numbers are enough to tell a row of words.


def _as_header(cell: str) -> str:
    # A file that was joined to another brings its byte order mark, even ahead of a quotation mark.
    return canonical(cell.strip('\ufeff"'))


def _rows_with_headers(table: Table) -> pd.DataFrame:
    """The rows that have some header in a cell, with all their cells spelt as headers are."""
    if len(table.text_positions) < table.cells.shape[1]:
        return table.cells.iloc[:0]  # A column that was parsed has a number in every row.
    headers = {canonical(header) for header in table.headers if any(map(str.isalpha, header))}
    spellings = pd.unique(table.cells.to_numpy().ravel())
    found = [cell for cell in spellings if cell[-1:] and _as_header(cell) in headers]
    if not found:
        return table.cells.iloc[:0]
    return table.cells[table.cells.isin(found).any(axis=1)].map(_as_header)


def leave_out_repeated_headers(table: Table) -> pd.Index:
    """Files that were joined repeat the header. Returns the rows that did."""
    rows = _rows_with_headers(table)
    headed = [position for position, header in enumerate(table.headers) if header]
    headers = [canonical(table.headers[position]) for position in headed]
    repeats = rows.index[(rows[headed] == headers).all(axis=1)]
    table.leave_out(table.cells.index.isin(repeats), "the header again")
    return repeats


def _rows_under_headers(table: Table, repeated_headers: pd.Index) -> list[list[int]]:
    """The first rows of each file, and those after each repeat of its header."""
    labels = table.cells.index
    file_starts = (~table.origins.file_numbers(labels).duplicated()).nonzero()[0]
    starts = sorted({*file_starts, *labels.searchsorted(repeated_headers)})
    return [list(labels[start : start + _SURVEY_HEADER_ROWS]) for start in starts]


def _is_row_of_words(
    table: Table, rows: pd.DataFrame, number_positions: list[int], known_words: Collection[str]
) -> pd.Series:
    """Which `rows` have words for all their numbers, and are like no row further down."""
    is_words = pd.Series(bool(number_positions), index=rows.index)
    tested = number_positions[:_COLUMNS_TESTED]
    for position in tested:
        cells = without_words(rows[position])
        is_words &= ~(is_missing(cells) | cells.str.fullmatch(_NO_WORDS))
        is_words &= ~is_among(cells, known_words)
    if not is_words.any():
        return is_words
    used = {canonical(table.headers[position]) for position in table.positions.values()}
    for position in rows:
        is_words &= to_numbers(rows[position]).isna()
        # A header in another's place shows that a different file starts here.
        misplaced = used - {canonical(table.headers[position])}
        is_words &= ~rows[position].map(_as_header).isin(misplaced)
    for position in {*table.positions.values(), *tested}:
        further_down = table.cells[position].drop(rows.index)
        is_words &= ~rows[position].isin(further_down[further_down != ""].unique())
    return is_words


def leave_out_survey_headers(
    table: Table,
    repeated_headers: pd.Index,
    number_positions: list[int],
    known_words: Collection[str],
) -> None:
    """Surveys put further rows below the header: the questions, and perhaps records in braces.

    `known_words` are those that the settings give a meaning, and so are responses.
    """
    if len(table.text_positions) < table.cells.shape[1]:
        return
    groups = _rows_under_headers(table, repeated_headers)
    rows = table.cells.loc[sorted({row for group in groups for row in group})]
    is_words = _is_row_of_words(table, rows, number_positions, known_words)
    in_braces = rows.map(lambda cell: cell.startswith('{"') and cell.endswith("}"))
    is_records = (in_braces | (rows == "")).all(axis=1)
    headers = []
    for group in groups:
        if group and is_records[group[-1]]:
            headers += group
        elif group and is_words[group[0]]:
            headers += [row for row in group if is_words[row]]
    reason = "words under the header, as a survey export has"
    table.leave_out(table.cells.index.isin(headers), reason)


def check_other_headers(table: Table) -> None:
    """Below a different header, the cells no longer lie in their columns."""
    headers = {canonical(header) for header in table.headers} - {""}
    used = {position: canonical(table.headers[position]) for position in table.positions.values()}
    rows = _rows_with_headers(table).drop_duplicates()
    has_numbers = pd.Series(False, index=rows.index)
    for position in rows if len(rows) else []:
        cells = table.cells.loc[rows.index, position]
        has_numbers |= per_spelling(cells, to_numbers).notna()
    for row, *cells in rows[~has_numbers].itertuples():
        filled = set(cells) - {""}
        shared = filled & headers
        is_mostly_headers = len(shared) > max(1, len(filled) / 2)
        has_all_used = len(used) > 1 and set(used.values()) <= shared
        has_one_in_place = len(used) > 1 and any(cells[at] == used[at] for at in used)
        if is_mostly_headers or has_all_used or has_one_in_place:
            raise InputError(
                f"{table.file_of(row)}, row {table.origins.in_file(row)}: this is a second header, "
                "and differs from the first. Keep such files apart, and give their folder or a "
                "pattern as the table's `path`: they are then aligned by their headers."
            )
