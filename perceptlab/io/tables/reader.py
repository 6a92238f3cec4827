"""The step before every reader: open a user's table, however it was saved, and tidy it."""

from collections import Counter
from pathlib import Path

import pandas as pd

from perceptlab.base.errors import InputError, suggest
from perceptlab.base.notes import DATA_FILE, READ, ROW
from perceptlab.io.tables import further_headers, stray_marks
from perceptlab.io.tables.cells import is_missing, per_spelling
from perceptlab.io.tables.files import list_files
from perceptlab.io.tables.grids import Grid
from perceptlab.io.tables.headers import canonical
from perceptlab.io.tables.loading import load_files
from perceptlab.io.tables.origins import Origins
from perceptlab.io.tables.schema import Schema, Wide
from perceptlab.io.tables.selection import check_one_question, check_repeats, pick_rows
from perceptlab.io.tables.settings import TableSource
from perceptlab.io.tables.stacking import QUESTION, pick_questions, stack
from perceptlab.io.tables.summaries import leave_out_wide_summaries
from perceptlab.io.tables.table import Table
from perceptlab.io.tables.who import find_who
from perceptlab.io.tables.wide import PictureColumn

__all__ = ["Schema", "Wide", "read_table"]


def read_table(source: TableSource | Path, schema: Schema) -> Table:
    """The wanted rows of all the table's files, in the long layout and with their cells recoded."""
    source = TableSource.of(source)
    origins = Origins(list_files(Path(source.path)))
    grids, picture_columns, passed_over = load_files(source, schema, origins)
    parts = [_tidy(Table(source, schema, origins, grid), grid, picture_columns) for grid in grids]
    table = _join(parts)
    if origins.has_many_files:
        table.add_note(READ, f"{len(origins.files) - len(passed_over):,} files")
    for name in passed_over:
        table.add_note(DATA_FILE, name, "it lacks a column that is needed")

    if schema.wide and picture_columns:
        _read_wide(table, schema.wide, picture_columns)
    else:
        pick_rows(table, source.where)
        if schema.who:
            find_who(table, schema.who, schema, is_wide=False)
    _check_recoded_columns(table)
    table.apply_codes()
    if schema.trial_columns:
        _check_repeats(table, *schema.trial_columns)
    return table


# Files that are laid out alike


def _tidy(table: Table, grid: Grid, picture_columns: dict[str, PictureColumn]) -> Table:
    """Leave just the rows of data."""
    _note_how_it_was_saved(table, grid)
    if grid.separator:
        stray_marks.check_open_quotes(table, grid)
    _tidy_text(table)
    _find_columns(table)
    _drop_empty_rows(table)

    numbers = [name for name in table.schema.number_columns if table.has_column(name)]
    number_positions = [table.positions[name] for name in numbers]
    if picture_columns:
        number_positions = list(_pictures_by_position(table, picture_columns))
        _check_is_wide(table, number_positions)
    known_words = [word for recoding in table.source.recode.values() for word in recoding]
    known_words += table.source.missing or []
    repeats = further_headers.leave_out_repeated_headers(table)
    further_headers.leave_out_survey_headers(table, repeats, number_positions, known_words)
    further_headers.check_other_headers(table)
    stray_marks.check_stray_separators(table, grid)
    return table


def _find_columns(table: Table) -> None:
    for name in table.schema.columns:
        headers = table.schema.headers_of(name)
        if len(headers) == 1:
            table.find_column(name, *headers)


def _note_how_it_was_saved(table: Table, grid: Grid) -> None:
    if not grid.encoding.startswith("utf"):
        table.add_note(READ, f"its text as {grid.encoding} (if names look wrong, save it as UTF-8)")
    if grid.rows_above > 0:
        rows = f"1 to {grid.rows_above}" if grid.rows_above > 1 else "1"
        table.add_note(ROW, rows, "above the header")


def _tidy_text(table: Table) -> None:
    def tidy(cells: pd.Series) -> pd.Series:
        return cells.astype(str).str.strip().str.normalize("NFC")

    for position in table.text_positions:
        table.cells[position] = per_spelling(table.cells[position], tidy)


def _drop_empty_rows(table: Table) -> None:
    if len(table.text_positions) < table.cells.shape[1]:
        return  # A column that was parsed has a number in every row.
    candidates = table.cells[table.cells[0].isin([""])]
    is_empty = (candidates == "").all(axis=1)
    table.cells = table.cells.drop(candidates.index[is_empty])


# All the files together


def _column_keys(table: Table) -> list[tuple[str, int]]:
    """Each column's header, and which of the columns with that header it is."""
    seen: Counter[str] = Counter()
    keys = []
    for header in map(canonical, table.headers):
        keys.append((header, seen[header]))
        seen[header] += 1
    return keys


def _join(parts: list[Table]) -> Table:
    """One table, aligned by the headers. A column is empty in the files that lack it."""
    if len(parts) == 1:
        return parts[0]
    headers: dict[tuple[str, int], str] = {}
    for part in parts:
        for key, header in zip(_column_keys(part), part.headers, strict=True):
            headers.setdefault(key, header)
    keys = list(headers)
    positions = {key: position for position, key in enumerate(keys)}
    frames = []
    for part in parts:
        frame = part.cells.set_axis([positions[key] for key in _column_keys(part)], axis=1)
        frames.append(frame.astype(str).reindex(columns=range(len(keys)), fill_value=""))
    grid = Grid(list(headers.values()), pd.concat(frames).sort_index().astype(str))
    table = Table(parts[0].source, parts[0].schema, parts[0].origins, grid)
    _find_columns(table)
    for part in parts:
        table.take_account_of(part)
    return table


def _pictures_by_position(
    table: Table, picture_columns: dict[str, PictureColumn]
) -> dict[int, PictureColumn]:
    return {
        position: picture_columns[header]
        for position, header in table.other_columns().items()
        if header in picture_columns
    }


def _check_is_wide(table: Table, picture_positions: list[int]) -> None:
    if not picture_positions and len(table.cells):
        raise InputError(
            f"{table.file_of(table.cells.index[0])} has a row for each response, but other files "
            f"of {table.path} have a column for each picture. Give files of one layout."
        )


def _read_wide(table: Table, wide: Wide, picture_columns: dict[str, PictureColumn]) -> None:
    columns = _pictures_by_position(table, picture_columns)
    table.settled_positions.update(columns)
    where = dict(table.source.where)
    questions = where.pop(QUESTION, []) if table.position_of(QUESTION) is None else []
    pick_rows(table, where)
    leave_out_wide_summaries(table, list(columns))
    if table.schema.who:
        find_who(table, table.schema.who, table.schema, is_wide=True)
        _check_repeats(table)
    check_one_question(table)
    table.check()  # Once it is stacked, a fault would seem to lie in one column.
    stack(table, pick_questions(table, columns, questions), wide)


def _check_recoded_columns(table: Table) -> None:
    for name in table.source.recode:
        if name not in table.schema.columns and table.position_of(name) is None:
            hint = suggest(name, table.schema.columns)
            raise InputError(f"{table.path}: `recode` names the unknown column {name}. {hint}")


def _check_repeats(table: Table, *trial_columns: str) -> None:
    """Among the rows that hold a trial and a response. A log has many that do not."""
    schema = table.schema
    responses = [*schema.number_columns, *schema.response_columns]
    has_response = pd.Series(not trial_columns, index=table.cells.index)
    for name in filter(table.has_column, responses):
        has_response |= ~is_missing(table.text(name))
    if trial_columns:
        has_response &= table.text(trial_columns[0]) != ""
    columns = list(filter(table.has_column, [schema.who or "", *trial_columns]))
    check_repeats(table, has_response, columns, f"{schema.setting}.{schema.who}")
