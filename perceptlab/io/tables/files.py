"""List the files that make up one table. Planning uses this too, so it needs no pandas."""

import glob
import os
from pathlib import Path

from perceptlab.base import limits
from perceptlab.base.errors import InputError

SPSS_SUFFIXES = {".sav", ".zsav"}
WORKBOOK_SUFFIXES = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
PLAIN_TEXT_SUFFIXES = {".txt", ".dat"}  # Such a file may be a table, or anything else.
_TABLE_SUFFIXES = {".csv", ".tsv", ".tab", *PLAIN_TEXT_SUFFIXES, *SPSS_SUFFIXES, *WORKBOOK_SUFFIXES}
_HIDDEN_PREFIXES = ".", "~$"  # Excel keeps a ~$ file beside a workbook that is open.
_WILDCARDS = set("*?[")


def _is_visible_file(path: Path) -> bool:
    return not path.name.startswith(_HIDDEN_PREFIXES) and not path.is_dir()


def _candidates(path: Path) -> list[Path]:
    if path.is_dir():
        return [file for file in path.iterdir() if file.suffix.lower() in _TABLE_SUFFIXES]
    files = [Path(match) for match in glob.glob(str(path), recursive=True)]
    if path.suffix and not _WILDCARDS & set(path.suffix):
        return files
    return [file for file in files if file.suffix.lower() in _TABLE_SUFFIXES]


def list_files(path: Path) -> list[Path]:
    """The file at `path`, the tables in that folder, or those that fit that pattern, in order."""
    if os.path.isfile(path):
        return [path]
    try:
        files = sorted(filter(_is_visible_file, _candidates(path)))
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    if not files and path.is_dir():
        raise InputError(
            f"There is no table in {path}. For those in its subfolders, give a pattern such as "
            f"'{path}/*/*.csv'."
        )
    if not files:
        raise InputError(f"There is no table at {path}. Check the path in the config.")
    if len(files) > limits.FILES:
        raise InputError(f"{path} is over the limit of {limits.FILES:,} files. Use a part of it.")
    return files


def short_names(files: list[Path]) -> list[str]:
    """Each file's path from the folder that holds them all."""
    absolute = [os.path.abspath(file) for file in files]
    folder = os.path.commonpath([os.path.dirname(file) for file in absolute])
    return [Path(file).relative_to(folder).as_posix() for file in absolute]
