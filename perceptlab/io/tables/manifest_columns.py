"""The columns that every table of pictures has: paths, and perhaps conditions."""

import os
import posixpath
import unicodedata
from pathlib import Path

import pandas as pd

from perceptlab.base.errors import InputError
from perceptlab.io.tables.cells import is_missing, is_missing_name
from perceptlab.io.tables.files import list_files
from perceptlab.io.tables.table import Table


def read_paths(table: Table, column: str) -> pd.Series:
    """Each row's path as typed, but with forward slashes. It is empty where a row has none."""
    paths = table.text(column).str.replace("\\", "/")
    return paths.mask(is_missing(paths), "")


def without_shared_folder(paths: pd.Series) -> pd.Series:
    """Each path, less the folder that the absolute ones share."""
    absolute = paths[paths.str.startswith("/")]
    if absolute.empty:
        return paths
    common_folder = posixpath.commonpath([posixpath.dirname(path) for path in absolute])
    return paths.str.removeprefix(common_folder.rstrip("/") + "/")


def _folder_of(table: Table, paths: pd.Series) -> Path:
    """Where a manifest's paths start. It may lie in several files."""
    folders = {file.parent for file in list_files(table.path)}
    is_relative = (paths != "") & ~paths.str.startswith(("/", "~"))
    if len(folders) > 1 and is_relative.any():
        raise InputError(
            f"{table.path} has manifests in several folders, so one path could mean several "
            "files. Put them in one folder, and start their paths there."
        )
    return min(folders)


def _find_file(table: Table, folder: Path, row: int, path: str) -> str:
    # Files copied from macOS keep their accents as separate characters.
    for spelling in (unicodedata.normalize("NFD", path), path):
        file = folder / os.path.expanduser(spelling)
        if os.path.isfile(file):
            return str(file)
    table.add_fault([row], f"there is no file {file}. Paths start at the manifest's folder.")
    return ""


def find_files(table: Table, column: str) -> pd.Series:
    """The file that each row names, if it names one. Paths start at the table's folder."""
    paths = read_paths(table, column)
    folder = _folder_of(table, paths)
    files = [_find_file(table, folder, row, path) if path else "" for row, path in paths.items()]
    return pd.Series(files, index=paths.index, dtype=str)


def read_conditions(table: Table) -> pd.Series:
    """Each row's condition, as it was first spelt. It is empty where a row has none."""
    conditions = table.text("condition")
    conditions = conditions.mask(is_missing_name(conditions), "")
    return conditions.groupby(conditions.str.casefold()).transform("first")
