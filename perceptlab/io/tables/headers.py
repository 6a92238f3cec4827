"""Find the header among the first rows of a user's table."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from perceptlab.base.errors import InputError, list_some

HEADER_WITHIN = 50  # rows from the top
HEADERS_SHOWN = 12  # in a message
_CHARACTERS_SHOWN = 30  # of one header, in a message


@lru_cache(maxsize=1 << 14)
def canonical(header: str) -> str:
    """One spelling for a header, whatever its letter case and spacing."""
    folded = unicodedata.normalize("NFKC", header).strip().casefold()
    return re.sub(r"[\s.-]+", "_", folded)


class Header(NamedTuple):
    rows_above: int
    cells: list[str]


class HeaderSearch:
    """Looks for the first row that has all the `required` headers.

    One search may try several sheets or separators. It remembers the row that came nearest, to
    show it if none has them all.
    """

    def __init__(self, path: Path, required: Collection[str]) -> None:
        self._path = path
        self._required = required
        self.nearest = [""]

    def find(self, rows: Iterable[list[str]]) -> Header | None:
        for rows_above, row in enumerate(islice(rows, HEADER_WITHIN)):
            if not self._missing_from(row):
                return Header(rows_above, row)
            self.nearest = min(self.nearest, row, key=self._distance)
        return None

    def error(self, setting: str, may_be_wide: bool = False) -> InputError:
        """The error for a search that failed. `setting` is where a user can name the headers."""
        missing = list_some(self._missing_from(self.nearest))
        cells = [cell.strip()[:_CHARACTERS_SHOWN] for cell in self.nearest if cell.strip()]
        nearest = list_some(cells, HEADERS_SHOWN) or "nothing"
        wide = " A wide table needs headers that name its pictures." if may_be_wide else ""
        return InputError(
            f"{self._path} has no column {missing} in its first {HEADER_WITHIN} rows. The nearest "
            f"to a header is: {nearest}. Rename the column, or give its header in {setting}.{wide}"
        )

    def _missing_from(self, row: list[str]) -> list[str]:
        present = {canonical(cell) for cell in row}
        return [header for header in self._required if canonical(header) not in present]

    def _distance(self, row: list[str]) -> tuple[int, int]:
        """A row is nearer if it lacks fewer headers or, failing that, if it is longer."""
        return len(self._missing_from(row)), -len(row)
