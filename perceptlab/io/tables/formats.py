"""Load the header and the cells of a user's text file, workbook or SPSS file."""

from collections.abc import Collection
from pathlib import Path

import pandas as pd
import pyreadstat
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from perceptlab.base import limits
from perceptlab.base.errors import InputError
from perceptlab.io.tables.delimited import read_delimited
from perceptlab.io.tables.files import SPSS_SUFFIXES, WORKBOOK_SUFFIXES
from perceptlab.io.tables.grids import Grid, check_row_count
from perceptlab.io.tables.headers import HEADER_WITHIN, HeaderSearch, canonical

_WORKBOOK_SIGNATURES = {b"PK\x03\x04", b"\xd0\xcf\x11\xe0"}  # A zip archive, and an OLE file.
_SIGNATURE_BYTES = 4


def _cell_text(cell: object) -> str:
    # A workbook keeps 7 as 7.0, which would turn the id 7 into another id.
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return str(cell)


def _is_workbook(path: Path) -> bool:
    # Some programs save text under a workbook's ending.
    with path.open("rb") as file:
        signature = file.read(_SIGNATURE_BYTES)
    return signature in _WORKBOOK_SIGNATURES and path.suffix.lower() in WORKBOOK_SUFFIXES


def _read_sheet(path: Path, sheet: CalamineSheet, search: HeaderSearch) -> Grid | None:
    head = sheet.to_python(skip_empty_area=False, nrows=HEADER_WITHIN)
    header = search.find([_cell_text(cell) for cell in row] for row in head)
    if header is None:
        return None
    check_row_count(path, sheet.total_height - header.rows_above)
    rows = sheet.to_python(skip_empty_area=False)[header.rows_above + 1 :]
    cells = pd.DataFrame(rows, columns=range(len(header.cells)), dtype=object)
    return Grid(header.cells, cells.map(_cell_text).astype(str), header.rows_above)


def _read_workbook(path: Path, search: HeaderSearch) -> Grid | None:
    grids = []
    try:
        workbook = CalamineWorkbook.from_path(str(path))
        for name in workbook.sheet_names:
            if grid := _read_sheet(path, workbook.get_sheet_by_name(name), search):
                grids.append(grid)
    except CalamineError as error:
        raise InputError(f"{path} cannot be read ({error}). Save it again.") from None
    if len(grids) > 1:
        raise InputError(f"{path} has {len(grids)} sheets with this table. Keep one.")
    return grids[0] if grids else None


def _read_spss(path: Path, search: HeaderSearch, name_headers: Collection[str]) -> Grid | None:
    """Codes become their value labels only in columns of names. A rating's code is its value."""
    try:
        data, metadata = pyreadstat.read_sav(str(path), row_limit=limits.TABLE_ROWS + 1)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError) as error:
        raise InputError(f"{path} cannot be read ({error}). Save it again.") from None
    check_row_count(path, len(data))
    labels = [label or "" for label in metadata.column_labels]  # like a survey's second row
    found = search.find([metadata.column_names, labels])
    if found is None or found.rows_above:
        return None
    cells = pd.DataFrame(data).astype(object)
    for header, value_labels in metadata.variable_value_labels.items():
        if canonical(header) in name_headers:
            cells[header] = cells[header].replace(value_labels)
    cells = cells.fillna("").map(_cell_text).astype(str)
    cells = cells.set_axis(range(cells.shape[1]), axis=1)
    return Grid(found.cells, cells, rows_above=-1)


def read_grid(
    path: Path,
    search: HeaderSearch,
    name_headers: Collection[str],
    parse_numbers: bool,
) -> Grid | None:
    """The cells under the header, by their rows in the file, or None if the search finds none.

    The columns under `name_headers` hold names, and always come as text. So do all the others,
    unless `parse_numbers` is set.
    """
    if not path.is_file():
        raise InputError(f"There is no table at {path}. Check the path in the config.")
    if path.stat().st_size > limits.FILE_BYTES:
        raise InputError(f"{path} is over the limit of {limits.FILE_BYTES:,} bytes. Split it.")
    canonical_name_headers = {canonical(header) for header in name_headers}

    def keep_as_text(header: str) -> bool:
        return not parse_numbers or canonical(header) in canonical_name_headers

    try:
        if _is_workbook(path):
            grid = _read_workbook(path, search)
        elif path.suffix.lower() in SPSS_SUFFIXES:
            grid = _read_spss(path, search, canonical_name_headers)
        else:
            grid = read_delimited(path, search, keep_as_text)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror or error}.") from None
    if grid is None:
        return None
    header_row = grid.rows_above + 1  # Users count rows from 1.
    grid.cells.index = pd.RangeIndex(len(grid.cells)) + header_row + 1
    return grid
