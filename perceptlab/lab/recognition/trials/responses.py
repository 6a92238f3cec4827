"""Read people's responses to the user's trials."""

from collections.abc import Iterable

import pandas as pd

from perceptlab.base.errors import InputError
from perceptlab.base.notes import READ, Note
from perceptlab.io.tables.cells import is_missing_name, per_spelling, to_numbers
from perceptlab.io.tables.codes import Spellings
from perceptlab.io.tables.reader import Schema, read_table
from perceptlab.io.tables.settings import TableSource
from perceptlab.io.tables.table import Table
from perceptlab.models.expertise.settings import Columns

_RIGHT = "true", "yes", "correct"
_WRONG = "false", "no", "incorrect", "wrong"
_WORDS = dict.fromkeys(_RIGHT, "1") | dict.fromkeys(_WRONG, "0")


def read_responses(
    source: TableSource, trial_names: list[str], columns: Columns
) -> tuple[pd.DataFrame, list[Note]]:
    """A row for each response, with its subject, trial and `correct`, and the notes on reading.

    Subjects are numbered, so that no later table can hold an id.
    """
    table = _open(source, columns)
    if not table.has_column("id"):
        raise InputError(
            f"{table.path} does not say who gave each response. Add the column id, or name yours "
            "in expertise.columns.id."
        )
    table.leave_out_unnamed("trial")
    table.leave_out_missing("correct")
    ids = per_spelling(table.text("id"), lambda cells: cells.str.casefold())
    table.add_fault(ids.index[is_missing_name(ids)], "there is no id. Give one on every row.")
    responses = pd.DataFrame(
        {
            "subject": ids.factorize(sort=True)[0] + 1,
            "trial": _read_trials(table, trial_names),
            "correct": _read_correct(table),
        }
    )
    answered = responses["trial"].nunique()
    if repeats := responses.duplicated(["subject", "trial"]).sum():
        table.add_note(READ, f"{repeats:,} repeats of a trial by one person, which are averaged")
    notes = table.finish(
        f"{len(responses):,} responses to {answered:,} of the {len(trial_names):,} trials"
    )
    return responses.sort_values(["subject", "trial", "correct"]), notes


def _open(source: TableSource, columns: Columns) -> Table:
    """`columns.id` may be meant for the participants' table alone, if this one has `id`."""
    try:
        return read_table(source, _schema(columns))
    except InputError as error:
        if not columns.id:
            raise
        try:
            return read_table(source, _schema(columns.model_copy(update={"id": "id"})))
        except InputError:
            raise error from None


def _schema(columns: Columns) -> Schema:
    return Schema(
        name_columns=["id", "trial"],
        number_columns=["correct"],
        required=["trial", "correct"],
        headers=columns.model_dump(),
        setting="expertise.columns",
        who="id",
        trial_columns=["trial"],
    )


def _read_trials(table: Table, trial_names: Iterable[str]) -> pd.Series:
    """Each row's trial, as the list spells it."""
    typed = table.text("trial")
    spellings = Spellings(trial_names)
    names = {}
    for text in typed.unique():
        matches = spellings.matching(text)
        if text in matches:
            names[text] = text
        elif len(matches) == 1:
            names[text] = matches[0]
    unknown = typed[~typed.isin(names)]
    advice = "Use the names in its column trial, or leave such rows out with `where`."
    table.add_fault(unknown.index, "expertise.trials has no trial '" + unknown + f"'. {advice}")
    return typed.map(names)


def _read_correct(table: Table) -> pd.Series:
    typed = table.text("correct")
    values = to_numbers(per_spelling(typed, lambda cells: cells.str.casefold().replace(_WORDS)))
    wrong = typed[~values.isin([0, 1])]
    advice = "Write 1 or 0, or list it in `recode` or `missing`."
    table.add_fault(wrong.index, "correct is '" + wrong + f"'. {advice}")
    return values
