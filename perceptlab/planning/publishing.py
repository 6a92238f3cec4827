"""Copy finished files from work/ to results/, so that no record ever stands beside other tables.

A record goes before the first of its files changes, and comes back after the last.
"""

import filecmp
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from perceptlab.base.digests import SETTINGS, digest, files_in, sha256

_RECORDS = Path("results/records")


def _same(source: Path, copy: Path) -> bool:
    return copy.is_file() and filecmp.cmp(source, copy, shallow=False)


@contextmanager
def _staged(sources: dict[Path, Path]) -> Iterator[None]:
    """Copy under other names first, so that a full disk changes nothing. Rename after the block."""
    partials = {copy: Path("results", f".partial.{digest(str(copy))}") for copy in sources}
    try:
        Path("results").mkdir(exist_ok=True)
        for copy, partial in partials.items():
            shutil.copyfile(sources[copy], partial)
        yield
        for copy, partial in partials.items():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(partial, copy)
    finally:
        for partial in partials.values():
            partial.unlink(missing_ok=True)


def publish(outputs: dict[Path, Path], ours: list[str]) -> dict[str, str]:
    """Make the files that fit the globs `ours` just the copies of `outputs`. Others are left be.

    Returns the checksum of each copy.
    """
    sources = {
        place / name: file
        for output, place in outputs.items()
        for name, file in files_in(output).items()
    }
    for left in Path("results").glob(".partial.*"):  # By a run that was killed.
        left.unlink()
    retired = {file for glob in ours for file in Path().glob(glob)} - sources.keys()
    changed = [copy for copy, source in sources.items() if not _same(source, copy)]
    if retired or changed:
        records = [copy for copy in sources if copy.is_relative_to(_RECORDS)]
        in_order = (*(copy for copy in changed if copy not in records), *records)
        with _staged({copy: sources[copy] for copy in in_order}):
            for file in (*records, *retired):
                file.unlink(missing_ok=True)
            for folder in sorted({file.parent for file in retired}, reverse=True):
                with suppress(OSError):  # It still holds something.
                    folder.rmdir()
    return {str(copy): sha256(source) for copy, source in sources.items()}


def publish_one(source: Path, copy: Path, record: Path) -> None:
    """`record` is the folder in work/ that describes the source. Any other record has to go."""
    published = _RECORDS / record.parent.name
    others = {name: file for name, file in files_in(record).items() if file != source}
    others.pop(SETTINGS, None)
    with _staged({copy: source}):
        if not all(_same(file, published / name) for name, file in others.items()):
            for name in others:
                (published / name).unlink(missing_ok=True)
