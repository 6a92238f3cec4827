"""Find the pictures that a table of trials names."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

import pandas as pd

from perceptlab.base.errors import list_some, suggest
from perceptlab.io.tables.cells import is_missing_name
from perceptlab.io.tables.table import Table

_MOST_HINTS = 30  # Looking for a near name is slow among many.


class PictureNames:
    """The names of the user's pictures, and the ways in which a table may spell them.

    A picture may be typed in any letter case, without its folders or its ending, or with further
    folders above. A picture's *code* is its position in `names`, which are sorted.

    `aliases` has, by a picture's name, a path with the folders that the name leaves out.
    """

    def __init__(self, names: Iterable[str], aliases: Mapping[str, str] | None = None) -> None:
        self._exact_names = set(names)
        self.names = pd.Index(sorted(self._exact_names))
        self._paths = {name: name for name in self._exact_names} | dict(aliases or {})
        self._name_by_path = {path: name for name, path in self._paths.items()}
        self._names_by_spelling: dict[str, set[str]] = defaultdict(set)
        for name, path in self._paths.items():
            parts = PurePosixPath(path.casefold()).parts
            for dropped in range(len(parts)):
                tail = PurePosixPath(*parts[dropped:])
                self._names_by_spelling[str(tail)].add(name)
                self._names_by_spelling[str(tail.with_suffix(""))].add(name)

    def matches(self, text: str) -> set[str]:
        """The names of all the pictures that `text` could mean."""
        text = text.replace("\\", "/")
        if text in self._name_by_path:
            return {self._name_by_path[text]}
        if text in self._exact_names:
            return {text}
        parts = PurePosixPath(text.casefold()).parts
        for dropped in range(len(parts)):
            tail = str(PurePosixPath(*parts[dropped:]))
            names = self._names_by_spelling.get(tail, set())
            if dropped:
                # Folders may be dropped from the front only if the picture's own are all there.
                names = {name for name in names if self._paths[name].count("/") == tail.count("/")}
            if names:
                return set(names)
        return set()

    def read_codes(self, table: Table, column: str) -> pd.Series:
        """The code of each row's picture, or NaN where the cell names none."""
        cells = table.text(column)
        spellings = cells.drop_duplicates()
        codes: dict[str, int] = {}
        problems: dict[str, str] = {}
        for text in spellings[~is_missing_name(spellings)]:
            names = sorted(self.matches(text))
            if len(names) == 1:
                codes[text] = self.names.get_loc(names[0])
            elif names:
                problems[text] = f"'{text}' could be {list_some(names)}. Write it in full."
            else:
                hint = self._suggest(text) if len(problems) < _MOST_HINTS else ""
                problems[text] = f"'{text}' is not a picture in cost.images. {hint}"
        wrong = cells[cells.isin(problems)]
        table.add_fault(wrong.index, wrong.map(problems))
        return cells.map(codes).astype(float)

    def _suggest(self, text: str) -> str:
        """A sentence that offers a near name, with its folders only if `text` has some."""
        if "/" in text:
            return suggest(text, self._exact_names)
        return suggest(text, {name.split("/")[-1] for name in self._exact_names})
