"""The setting for any table of the user's: just its path, or a mapping that says how to read it."""

from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    BeforeValidator,
    Field,
    SerializerFunctionWrapHandler,
    model_serializer,
    model_validator,
)

from perceptlab.base.settings import Section, Text

# The settings that quote a table's headers and cells, which a config must keep as they were typed.
QUOTING_KEYS = ("where", "missing", "recode")


def _as_cell(value: object) -> object:
    """The text that a parser has turned into a number, a truth value or a null."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    return value


def as_list(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


_Cell = Annotated[str, BeforeValidator(_as_cell)]
_Cells = Annotated[list[_Cell], BeforeValidator(as_list)]
# A column's header, or the headers of several columns that together say who.
Headers = Text | Annotated[tuple[Text, ...], Field(min_length=1)]


class TableSource(Section):
    """Where a table is, which of its rows to use, and what its cells mean."""

    path: Text  # a file, a folder or a pattern
    where: dict[_Cell, Annotated[_Cells, Field(min_length=1)]] = Field(default={})  # by header
    missing: _Cells | None = None  # An empty list says that no value is a code.
    recode: dict[Text, dict[_Cell, _Cell]] = Field(default={})  # by our name for the column

    @model_validator(mode="before")
    @classmethod
    def _from_plain_path(cls, value: object) -> object:
        if isinstance(value, bool | list):
            raise ValueError("it should be one path or pattern, or a mapping with `path`")
        if isinstance(value, str | Path | int):
            return {"path": str(value)}
        return value

    @model_serializer(mode="wrap")
    def _to_shortest_form(self, serialise: SerializerFunctionWrapHandler) -> Any:
        given = {name: value for name, value in serialise(self).items() if value not in (None, {})}
        return self.path if list(given) == ["path"] else given

    def __hash__(self) -> int:
        return hash(self.model_dump_json())

    @classmethod
    def of(cls, table: "TableSource | Path | str") -> Self:
        return cls.model_validate(table)

    def at(self, path: Path) -> Self:
        """The same settings for a table at another path."""
        return self.model_copy(update={"path": str(path)})
