"""What a reader says about its kind of table."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol


class Pictures(Protocol):
    """What a wide table needs of `picture_names.PictureNames`."""

    def matches(self, text: str) -> set[str]: ...

    def find_within(self, text: str) -> set[str]: ...


class Wide(NamedTuple):
    """How to stack a table that has a column for each picture."""

    name_column: str  # gets the pictures' names
    value_column: str  # gets the cells
    pictures: Pictures


@dataclass(frozen=True, kw_only=True)
class Schema:
    """The columns that one kind of table may have, by our names for them.

    Attributes
    ----------
    name_columns
        The columns that hold names, in which 007 is not 7.
    number_columns
        The columns that hold numbers.
    required
        Those of either sort that the table must have.
    headers
        The user's header for any column. A column that is given one is required too.
    setting
        Where the user gives those headers, as messages call it.
    others_are_numbers
        Whether further columns mostly hold numbers, and so are worth parsing as they are loaded.
    who
        The column of names that says whose a row is. It may have several headers, or come from
        a usual header, the files' names or the rows of a wide table.
    response_columns
        The columns of names that hold a response, and so may hold a code for a missing one.
    trial_columns
        The columns that say what was shown. Rows of one person that agree in them are repeats.
    wide
        Set if the table may have a column for each picture instead.
    """

    name_columns: Sequence[str]
    number_columns: Sequence[str] = ()
    required: Collection[str]
    headers: Mapping[str, str | Sequence[str] | None]
    setting: str
    others_are_numbers: bool = False
    who: str | None = None
    response_columns: Collection[str] = ()
    trial_columns: Sequence[str] = ()
    wide: Wide | None = None

    @property
    def columns(self) -> list[str]:
        return [*self.name_columns, *self.number_columns]

    def headers_of(self, name: str) -> list[str]:
        headers = self.headers.get(name) or name
        return [headers] if isinstance(headers, str) else list(headers)

    def required_headers(self, but_for: Collection[str | None] = ()) -> list[str]:
        headers = []
        for name in self.columns:
            if self.headers.get(name) or name in self.required:
                headers += [] if name in but_for else self.headers_of(name)
        return headers
