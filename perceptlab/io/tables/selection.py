"""Pick the rows that `where` asks for, and stop where a table seems to need that."""

import re
from collections.abc import Mapping, Sequence

import pandas as pd

from perceptlab.base.errors import InputError, list_some
from perceptlab.base.notes import DATA_FILE, READ
from perceptlab.io.tables.cells import is_missing, per_spelling
from perceptlab.io.tables.codes import Spellings
from perceptlab.io.tables.headers import HEADERS_SHOWN, canonical
from perceptlab.io.tables.table import FEW_VALUES, Table

_HEADER_OF_QUESTIONS = r"(question|task|scale|trait|attribute|dimension)(_?(id|name|key|number))?"
_FEWEST_REPEATS = 2  # of different trials. A column could split one by chance.
_USUAL_SHARE = 0.75
# A trial that is repeated on another side is still the same trial.
_SIDES = {"left", "right", "l", "r", "top", "bottom", "upper", "lower", "centre", "center"}


def pick_rows(table: Table, where: Mapping[str, Sequence[str]]) -> None:
    """Keep the rows that have one of the wanted values in each of these columns."""
    if not where or table.cells.empty:
        return
    is_wanted = pd.Series(True, index=table.cells.index)
    for header, values in where.items():
        position = table.position_of(header)
        if position is None:
            raise InputError(
                f"{table.path} has no column {header}, which `where` names. Its headers are: "
                f"{list_some(filter(None, table.headers), HEADERS_SHOWN)}."
            )
        cells = table.cells[position].astype(str)
        spellings = Spellings(cells.unique())
        for value in values:
            if value and not spellings.matching(value):
                raise InputError(
                    f"{table.path} has no row whose {header} is '{value}', as `where` asks. "
                    f"It has: {list_some(filter(None, cells.unique()), HEADERS_SHOWN)}."
                )
        is_wanted &= cells.isin(spellings.matching(*values))
        table.settled_positions.add(position)
    if not is_wanted.any():
        raise InputError(f"{table.path} has no row that meets all of `where`. Ask for less.")

    file_numbers = table.origins.file_numbers(is_wanted.index)
    for number in file_numbers.difference(file_numbers[is_wanted]):
        table.add_note(DATA_FILE, table.origins.file_names[number], "no row meets `where`")
    table.add_note(READ, f"the {is_wanted.sum():,} of {len(is_wanted):,} rows that meet `where`")
    table.cells = table.cells[is_wanted]


def _holds_a_few_words(header: str, cells: pd.Series) -> bool:
    """Numbered blocks and dates are no words. Numbered questions are."""
    values = pd.Series(cells.unique())
    if not 1 < len(values) <= FEW_VALUES:
        return False
    if re.fullmatch(_HEADER_OF_QUESTIONS, canonical(header)):
        return True
    if values.str.contains(r"\d{4}").any():
        return False
    words = values.str.casefold().str.replace(r"[\d\W_]", "", regex=True)
    filled = words[~is_missing(values)]
    if filled.isin(_SIDES).all():
        return False
    return bool(filled.nunique() > 1 or (len(filled) == 1 and filled.iloc[0]))


def _number_responses(table: Table, people: pd.Series) -> pd.Series:
    """A number that rows share if one person gave one response in them, or picked one side."""
    responses = [table.text(name) for name in table.schema.number_columns if table.has_column(name)]
    for name in filter(table.has_column, table.schema.response_columns):
        responses.append(table.column_that_shows(table.text(name)).fillna(table.text(name)))
    return people.groupby([people, *responses]).ngroup()


def _follows_response(
    trials: pd.Series, people: pd.Series, responses: pd.Series, cells: pd.Series
) -> bool:
    """Whether the responses foretell these cells, as they do the key that was pressed."""
    cells_per_response = cells.groupby(responses).nunique()
    is_telling = len(cells_per_response) <= _USUAL_SHARE * len(cells)  # Some responses recur.
    if not is_telling or cells_per_response.max() > 1:
        return False
    if responses.groupby([people, cells]).nunique().max() == 1:
        return True
    # Responses on scales that do not overlap foretell their question, but most trials ask that.
    return bool(trials.groupby(cells).nunique().max() < _USUAL_SHARE * trials.nunique())


def _splits(trials: pd.Series, cells: pd.Series) -> bool:
    """Whether the repeats of most trials differ in these cells, or share them out alike."""
    counts = cells.groupby([trials, cells]).size().unstack(fill_value=0)
    if (counts.max(axis=1) == 1).mean() >= _USUAL_SHARE:
        return True
    shares = counts.value_counts(normalize=True)
    usual_counts = shares.index[0]
    return bool(shares.iloc[0] >= _USUAL_SHARE and sum(map(bool, usual_counts)) > 1)


def _advice_to_pick(header: str, values: list[str]) -> str:
    return (
        f"Pick the rows to use, as in `where: {{{header}: {list_some(values[:1])}}}`, or list "
        "several values to pool them."
    )


def check_one_question(table: Table) -> None:
    """In a wide table, rows that answer different questions would pass for different raters."""
    for position, header in table.other_columns().items():
        is_settled = position in table.settled_positions
        if is_settled or not re.fullmatch(_HEADER_OF_QUESTIONS, canonical(header)):
            continue
        values = list(filter(None, table.cells[position].unique()))
        if 1 < len(values) <= FEW_VALUES:
            raise InputError(
                f"{table.path} has rows of several kinds in the column {header}: "
                f"{list_some(values)}. {_advice_to_pick(header, values)}"
            )


def check_repeats(
    table: Table, is_trial: pd.Series, columns: Sequence[str], who_setting: str
) -> None:
    """Stop if an unused column of a few words splits the rows that agree in these `columns`."""
    candidates = {
        position: header
        for position, header in table.other_columns().items()
        if position not in table.settled_positions
    }
    if not candidates:
        return
    keys = [per_spelling(table.text(name), lambda cells: cells.str.casefold()) for name in columns]
    trials = keys[0].groupby(keys).ngroup()[is_trial]
    repeats = trials[trials.duplicated(keep=False)]
    if repeats.nunique() < _FEWEST_REPEATS:
        return
    people = table.text(table.schema.who or "")
    responses = _number_responses(table, people)[repeats.index]
    for position, header in candidates.items():
        cells = table.cells[position].astype(str)[repeats.index]
        if not (_holds_a_few_words(header, cells) and _splits(repeats, cells)):
            continue
        if not _follows_response(repeats, people[repeats.index], responses, cells):
            values = [value or "null" for value in cells.unique()]
            raise InputError(
                f"{table.path} repeats trials, and the column {header} tells the repeats apart: "
                f"{list_some(values)}. {_advice_to_pick(header, values)} If the column helps to "
                f"say who, list it in {who_setting}."
            )
