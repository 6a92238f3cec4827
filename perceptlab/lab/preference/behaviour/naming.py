"""Find the pictures and the people that a table of trials names."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePosixPath

import pandas as pd

from perceptlab.base.errors import InputError, some, suggest
from perceptlab.base.notes import READ
from perceptlab.io.tables.cells import is_missing, per_spelling
from perceptlab.io.tables.grids import plain
from perceptlab.io.tables.reader import Table

_MOST_HINTS = 30  # Looking for a near name is slow among many.
_WHO = r"(chooser|rater|subject|participant|observer|individual|animal|bee|bird)(_?id)?"


class Pictures:
    """A picture may be typed without its folders or its ending, or with further folders above."""

    def __init__(self, names: Iterable[str]) -> None:
        self._known, self._spellings = set(names), defaultdict[str, set[str]](set)
        self.names = pd.Index(sorted(self._known))
        for name in self._known:
            parts = PurePosixPath(name.casefold()).parts
            for file in (PurePosixPath(*parts[n:]) for n in range(len(parts))):
                for spelling in (file, file.with_suffix("")):
                    self._spellings[str(spelling)].add(name)

    def fits(self, text: str) -> set[str]:
        if (text := text.replace("\\", "/")) in self._known:
            return {text}
        parts = PurePosixPath(text.casefold()).parts
        for n in range(len(parts)):
            found = self._spellings.get(ending := "/".join(parts[n:]), set())
            # Folders may be dropped from the front only if the picture's own are all there.
            if found := {own for own in found if not n or own.count("/") == ending.count("/")}:
                return found
        return set()

    def named(self, table: Table, column: str) -> pd.Series:
        """Each row's picture as its place in `names`, or NaN where the cell names none."""
        typed, found, problems = table.text(column), dict[str, int](), dict[str, str]()
        spellings = typed.drop_duplicates()
        for text in spellings[~is_missing(spellings, names=True)]:
            if len(fits := self.fits(text)) == 1:
                found[text] = self.names.get_loc(*fits)
            elif fits:
                problems[text] = f"'{text}' could be {some(sorted(fits))}. Write it in full."
            else:
                alike = self._known if "/" in text else {own.split("/")[-1] for own in self._known}
                hint = suggest(text, alike) if len(problems) < _MOST_HINTS else ""
                problems[text] = f"'{text}' is not a picture in cost.images. {hint}"
        wrong = typed[typed.isin(problems)]
        table.fault(wrong.index, wrong.map(problems))
        return typed.map(found).astype(float)


def choosers(table: Table, column: str) -> pd.Series:
    """Who gave each row. Passing over such a column would make the intervals too narrow."""
    usual = [header for header in table.others().values() if re.fullmatch(_WHO, plain(header))]
    if column not in table.places and len(usual) > 1:
        raise InputError(
            f"{table.path} has the columns {some(usual)}. Set cost.columns.{column} to one."
        )
    given = column in table.places or table.find(column, *usual)
    who = per_spelling(table.text(column), lambda own: own.str.casefold())
    if given:
        header = table.headers[table.places[column]]
        nobody = who.index[is_missing(who, names=True)]
        table.fault(nobody, f"there is no {header}. Give one on every row.")
        table.note(READ, f"{column}s in the column {header}: {who.nunique():,}")
    else:
        table.note(READ, f"no {column} (if a column says who, name it in cost.columns.{column})")
    return who
