"""Find the header of a table that has a column for each picture."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from perceptlab.io.tables.cells import NUMBER
from perceptlab.io.tables.headers import HEADER_WITHIN, Header, HeaderSearch

_FEWEST_PICTURES = 2
_PARTS = re.compile(r"\s+[-\N{EN DASH}]\s+|:\s+|[\[\]()?\n]")
_WORDS = re.compile(r"[\s\"'<>=,;]+")
_PUNCTUATION = " .,:;!?-\N{EN DASH}[]()"
_NUMBER_MADE_A_NAME = re.compile(r"X\d.*")  # R puts an X before a header that starts with a digit.


class PictureColumn(NamedTuple):
    picture: str  # as it is spelt there
    question: str = ""  # the rest of a survey's text for the column


class WideSearch(HeaderSearch):
    """Looks for a header that names pictures, itself or in the row below it.

    In the second case, the text below takes the place of each such column's header.
    """

    def __init__(
        self, path: Path, required: Collection[str], matches: Callable[[str], set[str]]
    ) -> None:
        super().__init__(path, required)
        self._matches = cache(matches)
        self._columns: dict[str, PictureColumn] = {}

    def columns_in(self, header: list[str]) -> dict[str, PictureColumn]:
        """The columns of pictures in a header that `find` gave."""
        cells = [cell.strip() for cell in header]
        return {cell: self._columns[cell] for cell in cells if cell in self._columns}

    def find(self, rows: Iterable[list[str]]) -> Header | None:
        head = [[cell.strip() for cell in row] for row in islice(rows, HEADER_WITHIN)]
        widths = [sum(map(bool, row)) for row in head]
        for rows_above, row in enumerate(head):
            below = head[rows_above + 1] if rows_above + 1 < len(head) else []
            header = self._with_pictures_below(row, below) or self._with_pictures(row)
            if header and not self._missing_from(header):
                return Header(rows_above, header)
            # Only titles may come first. Otherwise, a row of data could pass for numbered pictures.
            if widths[rows_above] > max(1, max(widths) / 2):
                break
        return None

    def _with_pictures(self, row: list[str]) -> list[str] | None:
        as_typed = {cell: cell for cell in row if cell}
        without_x = {cell: cell[1:] for cell in row if _NUMBER_MADE_A_NAME.fullmatch(cell)}
        for spellings in (as_typed, without_x):
            columns = {
                cell: PictureColumn(spelling)
                for cell, spelling in spellings.items()
                if self._matches(spelling)
            }
            if len(columns) >= _FEWEST_PICTURES:
                self._columns |= columns
                return row
        return None

    def _with_pictures_below(self, row: list[str], below: list[str]) -> list[str] | None:
        if len(below) != len(row) or any(re.fullmatch(NUMBER, cell) for cell in below):
            return None
        columns = self._pictures_inside(below)
        is_named = [
            bool(header) for header, text in zip(row, below, strict=True) if text in columns
        ]
        if len(columns) < _FEWEST_PICTURES or not all(is_named):
            return None
        self._columns |= columns
        return [text if text in columns else cell for cell, text in zip(row, below, strict=True)]

    def _one_picture(self, text: str, parts: list[str]) -> PictureColumn | None:
        stripped = {part.strip(_PUNCTUATION) for part in parts} - {""}
        spellings = [part for part in stripped if self._matches(part)]
        if len(spellings) != 1:
            return None
        before, _, after = text.rpartition(spellings[0])
        rest = [side.strip(_PUNCTUATION) for side in (before, after)]
        return PictureColumn(spellings[0], " ".join(rest).strip())

    def _pictures_inside(self, texts: list[str]) -> dict[str, PictureColumn]:
        """The texts that name one picture: as a part that is set off, as a whole, or as a word."""
        columns = {}
        by_word = {}
        for text in texts:
            words = _WORDS.split(text)
            file_names = [word for word in words if "." in word.strip(_PUNCTUATION)]
            if column := (
                self._one_picture(text, _PARTS.split(text))
                or self._one_picture(text, file_names)
                or self._one_picture(text, [text])
            ):
                columns[text] = column
            elif column := self._one_picture(text, words):
                by_word[text] = column
        # A word could be there by chance, unless the same is asked about another picture.
        asked = Counter(column.question for column in by_word.values())
        return columns | {text: word for text, word in by_word.items() if asked[word.question] > 1}
