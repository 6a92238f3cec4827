"""Turn a table with a column for each picture into one with a row for each response."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pandas as pd

from perceptlab.base.errors import InputError, list_some
from perceptlab.base.notes import READ
from perceptlab.io.tables.cells import is_missing_name
from perceptlab.io.tables.schema import Wide
from perceptlab.io.tables.table import Table
from perceptlab.io.tables.wide import PictureColumn

QUESTION = "question"  # What `where` calls the text around a picture's name.


def pick_questions(
    table: Table, columns: dict[int, PictureColumn], wanted: Sequence[str]
) -> dict[int, PictureColumn]:
    """The columns whose question has any of the `wanted` words. Two questions need a choice."""
    questions = dict.fromkeys(column.question for column in columns.values())
    listed = list_some(f"'{question}'" for question in questions)
    picked = set()
    for words in wanted:
        fitting = [question for question in questions if words.casefold() in question.casefold()]
        if not fitting:
            raise InputError(
                f"{table.path}: `where` asks for the {QUESTION} '{words}', but there are only "
                f"{listed}. Give some words of one."
            )
        picked.update(fitting)
    if wanted:
        return {position: at for position, at in columns.items() if at.question in picked}

    questions_by_picture = defaultdict(set)
    for column in columns.values():
        questions_by_picture[column.picture].add(column.question)
    if any(len(asked) > 1 for asked in questions_by_picture.values()):
        raise InputError(
            f"{table.path} asks several questions about one picture: {listed}. Pick one by some "
            f"of its words, as in `where: {{{QUESTION}: words}}`, or list several to pool them."
        )
    return columns


def stack(table: Table, columns: dict[int, PictureColumn], wide: Wide) -> None:
    """Leave the table with its named columns, and a row for each filled cell of `columns`."""
    table.note_unused_columns(also_used=columns)
    table.add_note(READ, f"a column for each picture ({len(columns):,} columns)")
    values = pd.concat([table.cells[position] for position in columns], ignore_index=True)
    filled = np.flatnonzero(~is_missing_name(values))
    if len(filled) < len(values):
        table.add_note(READ, f"no {wide.value_column} in {len(values) - len(filled):,} cells")
    column_numbers, row_numbers = np.divmod(filled, max(len(table.cells), 1))

    pictures = pd.Series([column.picture for column in columns.values()])
    stacked = {name: table.text(name).take(row_numbers) for name in table.positions}
    stacked[wide.name_column] = pictures.take(column_numbers)
    stacked[wide.value_column] = values.take(filled)
    labels = table.cells.index[row_numbers] + column_numbers * table.origins.labels_per_column
    table.origins.stacked_headers = list(pictures)
    table.replace_columns({name: cells.set_axis(labels) for name, cells in stacked.items()})
