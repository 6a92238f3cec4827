"""Find the header of a table that has a column for each picture."""

import re
from collections.abc import Collection, Iterable
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from perceptlab.io.tables.cells import NUMBER
from perceptlab.io.tables.headers import HEADER_WITHIN, Header, HeaderSearch
from perceptlab.io.tables.schema import Pictures

_FEWEST_PICTURES = 2
_MOST_WORDS_IN_A_NAME = 8
_WORD = re.compile(r"[^\s\"<>=]+")
_PUNCTUATION = " .,:;!?-\N{EN DASH}[]()"
_NUMBER_MADE_A_NAME = re.compile(r"X\d.*")  # R puts an X before a header that starts with a digit.


class PictureColumn(NamedTuple):
    picture: str  # as it is spelt there
    question: str = ""  # the rest of a survey's text for the column


class WideSearch(HeaderSearch):
    """Looks for a header that names pictures, itself or in the row below it.

    In the second case, the text below takes the place of each such column's header.
    """

    def __init__(self, path: Path, required: Collection[str], pictures: Pictures) -> None:
        super().__init__(path, required)
        self._pictures = pictures
        self._matches = cache(pictures.matches)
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
        found = {text: self._picture_inside(text) for text in below}
        columns = {text: column for text, column in found.items() if column}
        is_named = [
            bool(header) for header, text in zip(row, below, strict=True) if text in columns
        ]
        if len(columns) < _FEWEST_PICTURES or not all(is_named):
            return None
        self._columns |= columns
        return [text if text in columns else cell for cell, text in zip(row, below, strict=True)]

    def _picture_inside(self, text: str) -> PictureColumn | None:
        """The one picture that a survey's text names, and the question that is left."""
        names = self._pictures.find_within(text) if text else set()
        if len(names) != 1:
            return None
        words = _WORD.findall(text)
        for length in range(1, _MOST_WORDS_IN_A_NAME + 1):
            for start in reversed(range(len(words) - length + 1)):
                spelling = " ".join(words[start : start + length]).strip(_PUNCTUATION)
                if spelling and self._matches(spelling) == names:
                    question = " ".join(words[:start] + words[start + length :])
                    return PictureColumn(spelling, question.strip(_PUNCTUATION))
        return PictureColumn(min(names), text)
