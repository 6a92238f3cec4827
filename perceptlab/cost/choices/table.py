"""Read the user's table of choices."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import Any

import pandas as pd

from perceptlab.cost.choices.settings import ChoiceColumns
from perceptlab.errors import InputError, some, suggest
from perceptlab.notes import Note
from perceptlab.tables.reader import Table

_SIDES, _COUNTS = ["image_a", "image_b"], ["chose_a", "chose_b"]
_MOST_HINTS = 30  # Looking for a near name is slow among many.


def _pictures(table: Table, side: str, known: set[str], folder: str) -> pd.Series:
    """The full name of each row's picture, which may be typed without its folders or ending."""
    spellings = defaultdict(set)
    for name in known:
        file = PurePosixPath(name.casefold())
        for spelling in (file, file.with_suffix(""), file.name, file.stem):
            spellings[str(spelling)].add(name)

    typed, found, problems = (
        table.text(side).str.replace("\\", "/"),
        dict[str, str](),
        dict[str, str](),
    )
    for text in typed.unique():
        # The table may also spell out the path to `folder`, which holds the pictures.
        short = text.casefold().removeprefix("./")
        below = f"/{short}".rpartition(f"/{folder.casefold()}/")[2]
        fits = {text} & known or spellings.get(short) or spellings.get(below) or set()
        if len(fits) == 1:
            (found[text],) = fits
        elif fits:
            problems[text] = f"'{text}' could be {some(sorted(fits))}. Write it in full."
        else:
            hint = suggest(text, known) if len(problems) < _MOST_HINTS else ""
            problems[text] = f"'{text}' is not a picture in cost.images. {hint}"
    table.fault(typed.index[typed.isin(problems)], typed.map(problems))
    return typed.map(found)


def read_choices(
    path: Path, pictures: Iterable[str], folder: str, columns: ChoiceColumns
) -> tuple[list[dict[str, Any]], list[Note]]:
    """Each row's two pictures, by their full names in `pictures`, and how often each was chosen."""
    table = Table(
        path,
        _SIDES + _COUNTS,
        [*_SIDES, "image_c", "chose_c"],
        _COUNTS,
        columns.model_dump(),
        "cost.columns",
    )
    if (table.text("image_c") + table.text("chose_c") != "").any():
        raise InputError(f"{path} has a third option. Only choices between two can be analysed.")
    table.need(*_SIDES, *_COUNTS)
    counts = pd.DataFrame({name: table.counts(name) for name in _COUNTS})
    table.leave_out((counts == 0).all(axis=1), "neither picture was chosen")
    known = set(pictures)
    trials = pd.DataFrame({side: _pictures(table, side, known, folder) for side in _SIDES}).join(
        counts
    )
    table.fault(
        trials.index[trials["image_a"] == trials["image_b"]],
        "both pictures are the same. Correct one, or remove the row.",
    )
    notes = table.finish(f"{trials[_COUNTS].sum(axis=None):,.0f} choices in {len(trials):,} rows")
    return trials.astype(dict.fromkeys(_COUNTS, int)).to_dict("records"), notes
