"""Load each file of a table, and put together those that are laid out alike."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from perceptlab.base.errors import InputError
from perceptlab.io.tables.cells import is_missing, to_numbers
from perceptlab.io.tables.files import PLAIN_TEXT_SUFFIXES
from perceptlab.io.tables.formats import read_grid
from perceptlab.io.tables.grids import Grid, check_row_count
from perceptlab.io.tables.headers import HeaderSearch, canonical
from perceptlab.io.tables.origins import Origins
from perceptlab.io.tables.schema import Schema
from perceptlab.io.tables.settings import TableSource
from perceptlab.io.tables.wide import PictureColumn, WideSearch

# If row names push every cell to the right, the last column is nearly full.
_MOST_EMPTY_SHARE = 0.2


class Loaded(NamedTuple):
    grids: list[Grid]  # one for each layout, with its rows under their labels
    picture_columns: dict[str, PictureColumn]  # by header; empty unless the table is wide
    passed_over: list[str]  # the names of the files that hold no part of the table


def _has_row_names(path: Path, grid: Grid) -> bool:
    """R's write.table starts each row with its name, but gives that column no header."""
    if not grid.has_surplus_cells:
        return False
    rows = grid.cells[0].astype(str) != ""
    first = grid.cells[0].astype(str)[rows]
    surplus = grid.cells[len(grid.header)].astype(str)[rows]
    if first.empty or not first.is_unique or (surplus == "").mean() > _MOST_EMPTY_SHARE:
        return False
    if surplus.str.contains("\n").all():  # It is a remark whose quotation mark is left open.
        return False
    if grid.header_is_quoted:
        return True
    if first.str.isdecimal().all() and (to_numbers(surplus).notna() | is_missing(surplus)).all():
        return True
    raise InputError(
        f"{path} has more cells than headers in its rows. The first could be row names, or the "
        "last a note. Give each column a header, and put quotation marks around a cell that holds "
        "the separator."
    )


def _load_file(
    path: Path, search: HeaderSearch, name_headers: list[str], parse_numbers: bool
) -> Grid | None:
    """The file's cells, with each header above its own column."""
    grid = read_grid(path, search, name_headers, parse_numbers)
    if grid is None or not _has_row_names(path, grid):
        return grid
    if parse_numbers:
        # Again as text, since the columns of names lay elsewhere than their headers.
        grid = read_grid(path, search, [], parse_numbers=False) or grid
    return grid._replace(header=["", *grid.header])


def _name_headers(source: TableSource, schema: Schema) -> list[str]:
    """Of the columns that must come as text."""
    numbers = {canonical(schema.headers_of(name)[0]) for name in schema.number_columns}
    quoted = [*source.where, *source.recode]
    headers = [header for header in quoted if canonical(header) not in numbers]
    for name in schema.name_columns:
        headers += schema.headers_of(name)
    return headers


def _required_headers(schema: Schema, origins: Origins, *but_for: str) -> list[str]:
    """The files' names can stand in for a column that says who, unless the user has named one."""
    if origins.has_many_files and schema.who and not schema.headers.get(schema.who):
        return schema.required_headers([*but_for, schema.who])
    return schema.required_headers(but_for)


def _holds_no_part(path: Path, search: HeaderSearch, known_headers: set[str]) -> bool:
    """Whether a file that lacks a column is empty, a read-me, or a session that was broken off.

    One that has a header of its own may hold the trials under another name.
    """
    headers = {canonical(cell) for cell in search.nearest} - {""}
    is_read_me = path.suffix.lower() in PLAIN_TEXT_SUFFIXES and not headers & known_headers
    return is_read_me or headers <= known_headers


def _check_for_twins(grids: dict[Path, Grid]) -> None:
    """Some programs save each session in two formats, which would count its rows twice."""
    first_by_stem: dict[Path, Path] = {}
    for path in grids:
        first = first_by_stem.setdefault(path.with_suffix(""), path)
        if first != path:
            raise InputError(
                f"{first} and {path.name} may hold the same rows. Choose one format, with a "
                f"pattern such as '{first.parent}/*{first.suffix}'."
            )


def _by_layout(grids: dict[Path, Grid], origins: Origins) -> list[Grid]:
    """Tidying costs much the same for one file as for a thousand that are alike."""
    alike = defaultdict(list)
    for number, path in enumerate(origins.files):
        if grid := grids.get(path):
            grid.cells.index = origins.labels(number, grid.cells.index)
            how_saved = grid.separator, grid.encoding, grid.rows_above
            alike[*how_saved, *grid.header, *grid.cells.dtypes].append(grid)
    return [
        group[0]._replace(cells=pd.concat([grid.cells for grid in group]))
        for group in alike.values()
    ]


def load_files(source: TableSource, schema: Schema, origins: Origins) -> Loaded:
    name_headers = _name_headers(source, schema)
    required = _required_headers(schema, origins)
    grids: dict[Path, Grid] = {}
    failed: dict[Path, HeaderSearch] = {}
    picture_columns: dict[str, PictureColumn] = {}
    row_count = 0
    for path in origins.files:
        search = HeaderSearch(path, required)
        grid = _load_file(path, search, name_headers, schema.others_are_numbers)
        if grid is None and schema.wide:
            name_column, value_column, pictures = schema.wide
            others = _required_headers(schema, origins, name_column, value_column)
            wide_search = WideSearch(path, others, pictures)
            grid = _load_file(path, wide_search, name_headers, parse_numbers=False)
            picture_columns |= wide_search.columns_in(grid.header if grid else [])
        if grid is None:
            failed[path] = search
            continue
        grids[path] = grid
        row_count += len(grid.cells)
        check_row_count(Path(source.path), row_count)

    known_headers = {canonical(header) for grid in grids.values() for header in grid.header}
    for path, search in failed.items():
        if not grids or not _holds_no_part(path, search, known_headers):
            raise search.error(schema.setting, may_be_wide=schema.wide is not None)
    _check_for_twins(grids)
    names = zip(origins.files, origins.file_names, strict=True)
    passed_over = [name for path, name in names if path in failed]
    return Loaded(_by_layout(grids, origins), picture_columns, passed_over)
