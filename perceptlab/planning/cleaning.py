"""Free the part of work/ that other configs or older code made.

It goes by the seals in our rules' own folders, so any other file stays.
"""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from perceptlab.base.digests import SEAL, SETTINGS, is_digest
from perceptlab.planning.json_files import read_json


def _written_files(folder: Path) -> list[Path]:
    """Those that a job's seal names, and the job's notes on them."""
    files = []
    for name, members in read_json(folder / SEAL).items():
        files += [folder / name / member for member in members]
        if "" not in members:  # In earlier releases, some outputs were folders.
            files.append(folder / name / ".snakemake_timestamp")
    if files:
        files += [folder / SETTINGS, folder / SEAL]
    return [
        file for file in files if file.is_file() and file.resolve().is_relative_to(folder.resolve())
    ]


def remove_unused(rule_folders: Iterable[str], keys_in_use: Collection[str]) -> int:
    """Remove the outputs and logs of the rules' jobs under any other key. Returns their bytes."""
    freed = 0
    for pattern in rule_folders:
        for folder in sorted(Path().glob(re.sub(r"{\w+}", "*", pattern))):
            if (
                folder.parts[0] != "work"
                or not is_digest(folder.name)
                or folder.name in keys_in_use
            ):
                continue
            files = _written_files(folder)
            for file in files:
                freed += file.stat().st_size
                file.unlink()
            for emptied in sorted({file.parent for file in files}, reverse=True):
                with suppress(OSError):  # It holds a file of the user's.
                    emptied.rmdir()
            if files:
                Path("logs", *folder.parts[1:]).with_suffix(".log").unlink(missing_ok=True)
    return freed
