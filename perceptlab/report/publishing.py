"""Copy finished files from work/ to results/, so that no record ever stands beside other tables.

A record goes before the first of its files changes, and comes back after the last.
"""

import filecmp
import shutil
from contextlib import suppress
from pathlib import Path

from perceptlab.digests import digest, files_in, sha256

_RECORDS = Path("results/records")


def _same(source: Path, copy: Path) -> bool:
    return copy.is_file() and filecmp.cmp(source, copy, shallow=False)


def _copy(source: Path, copy: Path, writer: str) -> None:
    copy.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, partial := Path("results", f".partial.{writer}"))
    shutil.move(partial, copy)


def publish(outputs: dict[Path, Path], ours: list[str], target: str) -> dict[str, str]:
    """Make the files that fit the globs `ours` just the copies of `outputs`. Others are left be.

    Returns the checksum of each copy.
    """
    sources = {
        place / name: file
        for output, place in outputs.items()
        for name, file in files_in(output).items()
    }
    retired = {file for glob in ours for file in Path().glob(glob)} - sources.keys()
    changed = [copy for copy, source in sources.items() if not _same(source, copy)]
    if retired or changed:
        records = [copy for copy in sources if copy.is_relative_to(_RECORDS)]
        for file in (*records, *retired):
            file.unlink(missing_ok=True)
        for folder in sorted({file.parent for file in retired}, reverse=True):
            with suppress(OSError):  # It still holds something.
                folder.rmdir()
        for copy in (*(copy for copy in changed if copy not in records), *records):
            _copy(sources[copy], copy, target)
    return {str(copy): sha256(source) for copy, source in sources.items()}


def publish_one(source: Path, copy: Path, record: Path) -> None:
    """`record` is the folder in work/ that describes the source. Any other record has to go."""
    published = _RECORDS / record.parent.name
    others = {name: file for name, file in files_in(record).items() if file != source}
    if not all(_same(file, published / name) for name, file in others.items()):
        for name in others:
            (published / name).unlink(missing_ok=True)
    _copy(source, copy, digest(str(copy)))
