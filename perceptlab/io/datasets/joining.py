"""Join a table of labels to rows of features, by the names that both give the pictures."""

import posixpath
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from perceptlab.base.errors import InputError, list_some
from perceptlab.io.datasets.labelled import is_name_header
from perceptlab.io.tables.cells import is_missing_name, to_numbers
from perceptlab.io.tables.manifest_columns import without_shared_folder
from perceptlab.io.tables.picture_names import PictureNames
from perceptlab.io.tables.spellings import has_picture_ending
from perceptlab.io.tables.table import Table

_CELLS_TRIED = 1000  # of each column, to see whether it names the rows


class Join(NamedTuple):
    """A list of names in the file of features, and the table's column that goes with it."""

    variable: str
    names: pd.Series  # by the rows' positions
    pictures: PictureNames
    column: int
    share_found: float


def _name_columns(table: Table) -> dict[int, pd.Series]:
    """The cells of each column that could name pictures, by its position."""
    if table.has_column("path"):
        return {table.positions["path"]: table.text("path")}
    columns = {}
    for position, header in enumerate(table.headers):
        cells = table.cells[position].astype(str)
        is_numbers = to_numbers(cells).notna().all()
        could_be_names = is_name_header(header) or not is_numbers
        if could_be_names and position not in table.positions.values():
            columns[position] = cells
    return columns


def _share_found(pictures: PictureNames, cells: pd.Series) -> float:
    """Of the first cells. Those that repeat a picture do not count."""
    tried = cells.head(_CELLS_TRIED)
    found = {name for cell in tried for name in pictures.matches(cell)}
    return min(len(found) / max(len(tried), 1), 1)


def _as_pictures(names: pd.Series, path: Path) -> PictureNames:
    named = names[names != ""]
    aliases = without_shared_folder(named.str.replace("\\", "/"))
    return PictureNames(named, dict(zip(named, aliases, strict=True)), source=str(path))


def _are_names(header: str, cells: pd.Series) -> bool:
    return is_name_header(header) or any(map(has_picture_ending, cells.head(_CELLS_TRIED)))


def _should_agree(variable: str, names: pd.Series, header: str, cells: pd.Series) -> bool:
    """Whether both are plainly names, and of a kind. Running numbers are not files."""
    if not (_are_names(posixpath.basename(variable), names) and _are_names(header, cells)):
        return False
    return bool(to_numbers(names).notna().all() == to_numbers(cells).notna().all())


def find_join(table: Table, name_lists: Mapping[str, pd.Series], path: Path) -> Join | None:
    """The list and the column that agree best, or None if one side has no names."""
    columns = _name_columns(table)
    joins = []
    for variable, names in name_lists.items():
        pictures = _as_pictures(names, path)
        for position, cells in columns.items():
            share = _share_found(pictures, cells)
            header = "path" if table.has_column("path") else table.headers[position]
            if share > 0.5 or _should_agree(variable, names, header, cells):
                joins.append(Join(variable, names, pictures, position, share))
    return max(joins, key=lambda join: join.share_found, default=None)


def repeats_in_order(table: Table, join: Join) -> bool:
    """Whether names repeat, as when each class has its 1.png, but alike on both sides."""

    def file_names(paths: pd.Series) -> list[str]:
        return [posixpath.basename(path.replace("\\", "/")) for path in paths.astype(str)]

    cells = table.cells[join.column]
    if cells.is_unique and join.names.is_unique:
        return False
    # Where both have folders, those may differ although the files' names do not.
    if all(side.astype(str).str.contains(r"[/\\]").any() for side in (cells, join.names)):
        return list(cells) == list(join.names)
    return file_names(cells) == file_names(join.names)


def read_positions(table: Table, join: Join, path: Path) -> pd.Series:
    """For each of the table's rows that names a picture, the position of its features."""
    names = join.names[join.names != ""]
    if names.duplicated().any():
        raise InputError(
            f"In {path}, `{join.variable}` has {list_some(names[names.duplicated()].unique(), 3)} "
            "more than once, so the labels cannot be joined to it. Give each row a name of its own."
        )
    table.positions["path"] = join.column
    table.leave_out(is_missing_name(table.text("path")), "no picture's name")
    codes = join.pictures.read_codes(table, "path").dropna().astype(int)
    table.add_fault(
        codes.index[codes.duplicated()], "this picture is listed twice. Remove one row."
    )
    table.check()
    position_by_name = pd.Series(names.index, index=names)
    return position_by_name[join.pictures.names[codes]].set_axis(codes.index)
