"""Copy finished files from work/ to results/, so that no record ever stands beside other tables.

A record goes before the first of its files changes, and comes back after the last. A file is listed
as ours before it is written, and until it is removed.
"""

import hashlib
import shutil
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from zipfile import Path as ZipPath
from zipfile import ZipFile

from perceptlab.base.digests import digest, sha256
from perceptlab.planning.results.ownership import (
    RECORDS,
    Ownership,
    holds,
    last_copies,
    list_path,
    remember_copies,
    write_list,
)

Source = Path | ZipPath  # a file in work/, or a member of a zip file there


class Delivery(NamedTuple):
    """An output in work/, its place in results/, and the target whose list it goes on."""

    source: Path
    place: Path  # The files of a zip file go into a folder of this name.
    target: str


def _checksum(source: Source) -> str:
    checksum = hashlib.sha256()
    with source.open("rb") as file:
        while chunk := file.read(2**20):
            checksum.update(chunk)
    return checksum.hexdigest()


def _files(delivery: Delivery, open_archives: ExitStack) -> dict[Path, Source]:
    """The source of each copy."""
    if delivery.source.suffix != ".zip":
        return {delivery.place: delivery.source}
    archive = open_archives.enter_context(ZipFile(delivery.source))
    return {delivery.place / name: ZipPath(archive, name) for name in archive.namelist()}


@contextmanager
def _staged(sources: Mapping[Path, Source], target: str) -> Iterator[None]:
    """Copy under other names first, so that a full disk changes nothing. Rename after the block."""
    staging = RECORDS / f".perceptlab-staging-{target}"
    staging.mkdir(parents=True, exist_ok=True)  # A killed run may have left it.
    try:
        for copy, source in sources.items():
            with source.open("rb") as read, (staging / digest(str(copy))).open("wb") as written:
                shutil.copyfileobj(read, written)
        yield
        for copy in sources:
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.unlink(missing_ok=True)  # Across file systems, a move would write through a link.
            shutil.move(staging / digest(str(copy)), copy)
    finally:
        shutil.rmtree(staging)


def _remove(files: Collection[Path]) -> None:
    """And the folders that this empties."""
    for file in files:
        if not file.is_dir():
            file.unlink(missing_ok=True)
    folders = {folder for file in files for folder in file.parents[:-2]}
    for folder in sorted(folders, reverse=True):
        with suppress(OSError):  # It still holds something.
            folder.rmdir()


def publish(deliveries: list[Delivery], targets: list[str]) -> dict[str, str]:
    """Make the files of these targets just the deliveries. Returns each file's checksum.

    `targets` starts with the one that was asked for, and goes on with those within it.
    """
    with ExitStack() as open_archives:
        sources: dict[Path, Source] = {}
        lists: dict[str, set[Path]] = {target: set() for target in targets}
        for delivery in deliveries:
            delivered = _files(delivery, open_archives)
            sources |= delivered
            lists[delivery.target].update(delivered)
        checksums = {copy: _checksum(source) for copy, source in sources.items()}

        ownership = Ownership()
        retired = ownership.written_for(targets) - sources.keys()
        changed = [copy for copy in sources if not holds(copy, checksums[copy])]
        ownership.refuse_to_replace(changed)
        records = [copy for copy in sources if copy.is_relative_to(RECORDS)]
        if retired or changed:
            results = [copy for copy in changed if copy not in records]
            with _staged({copy: sources[copy] for copy in results + records}, targets[0]):
                for target, files in lists.items():
                    write_list(target, files | ownership.listed_by(target))
                _remove([*records, *retired])

    for target, files in lists.items():
        remember_copies(target, {file: checksums[file] for file in files})
        if files:
            write_list(target, files)
            checksums[list_path(target)] = sha256(list_path(target))
        else:
            _remove([list_path(target)])
    ownership.hand_over(sources.keys(), targets)
    return {str(path): checksum for path, checksum in checksums.items()}


def publish_one(source: Path, copy: Path, record: list[Path]) -> None:
    """`record` is the record in work/ that describes the source. Any other record has to go."""
    target = record[0].parent.parent.name
    ownership = Ownership()
    published = {RECORDS / target / file.name: sha256(file) for file in record if file != source}
    untrue = set[Path]()
    if not all(holds(path, checksum) for path, checksum in published.items()):
        untrue.update(filter(ownership.is_ours, published))

    listed = ownership.listed_by(target) | {copy}
    with _staged({copy: source}, target):
        write_list(target, listed)
        _remove(untrue)
    write_list(target, listed - untrue)
    remember_copies(target, last_copies(target) | {copy: sha256(copy)})
