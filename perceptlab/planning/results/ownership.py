"""Which files of results/ we wrote. No other file is ever changed or removed.

Each target lists its files beside its record. A listed file is ours even if it has changed.
In case that list is lost or an older one is put back, work/ keeps the checksums of the last copies.
"""

import os
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from pathlib import Path

from perceptlab.base.digests import sha256
from perceptlab.base.errors import InputError, list_some
from perceptlab.planning.json_files import read_json, write_json
from perceptlab.planning.results.earlier_releases import files_of_record

RESULTS = Path("results")
RECORDS = RESULTS / "records"
_LIST_NAME = "perceptlab-files.json"
_LAST_COPIES = Path("work/.perceptlab/last_copies")
_RECEIPTS = Path("work/publish")


def list_path(target: str) -> Path:
    return RECORDS / target / _LIST_NAME


def write_list(target: str, files: Collection[Path]) -> None:
    """A target with no files has no list either."""
    if files:
        places = sorted(file.relative_to(RESULTS).as_posix() for file in files)
        write_json(list_path(target), {"target": target, "written": places}, indent=1)
    else:
        list_path(target).unlink(missing_ok=True)


def last_copies(target: str) -> dict[Path, str]:
    """The checksum of each file that was last published for this target."""
    checksums = read_json(_LAST_COPIES / f"{target}.json")
    return {path: checksums[str(path)] for path in _within_results(map(Path, checksums))}


def remember_copies(target: str, checksums: Mapping[Path, str]) -> None:
    by_name = {str(path): checksum for path, checksum in checksums.items()}
    write_json(_LAST_COPIES / f"{target}.json", by_name)


def holds(path: Path, checksum: str) -> bool:
    return path.is_file() and sha256(path) == checksum


def _within_results(paths: Iterable[Path]) -> set[Path]:
    """An edited list or receipt must not reach outside."""
    return {path for path in paths if path.parts[:1] == RESULTS.parts and ".." not in path.parts}


def _files_of(target: str) -> set[Path]:
    """Those on its list or, with no list, those that an earlier release's record stands for."""
    stored = read_json(list_path(target))
    if stored.get("target", target) != target:  # The user has made a copy of a record's folder.
        return set()
    places = stored.get("written")
    if isinstance(places, list):
        return _within_results(RESULTS / str(place) for place in places)
    return _within_results(files_of_record(RECORDS / target))


class Ownership:
    """Our files, as results/ holds them now."""

    def __init__(self) -> None:
        targets = [folder.name for folder in RECORDS.glob("*") if folder.is_dir()]
        self._by_target = {target: _files_of(target) for target in targets}
        self._listed = set[Path]().union(*self._by_target.values())

    def listed_by(self, target: str) -> set[Path]:
        return self._by_target.get(target, set())

    @cached_property
    def _earlier_checksums(self) -> list[dict[str, str]]:
        """Of all the copies that work/ still knows of, by their paths."""
        files = [*_LAST_COPIES.glob("*.json"), *_RECEIPTS.glob("*/*/receipt.json")]
        return [read_json(file) for file in files]

    def is_ours(self, path: Path) -> bool:
        """Whether it is listed, or else just as we once wrote it."""
        if path in self._listed:
            return True
        checksums = {known.get(str(path)) for known in self._earlier_checksums} - {None}
        return bool(checksums) and path.is_file() and sha256(path) in checksums

    def written_for(self, targets: Collection[str]) -> set[Path]:
        """The files that these targets have there, and that no other target lists."""
        files = set[Path]().union(*map(self.listed_by, targets))
        for target in targets:
            for path, checksum in last_copies(target).items():
                if path not in files and holds(path, checksum):
                    files.add(path)
        for target, listed in self._by_target.items():
            if target not in targets:
                files -= listed
        return files

    def hand_over(self, files: Collection[Path], targets: Collection[str]) -> None:
        """Take these targets' files off all other lists, where an earlier release had them."""
        for target, listed in self._by_target.items():
            if target not in targets and not listed.isdisjoint(files):
                write_list(target, listed.difference(files))

    def refuse_to_replace(self, copies: Collection[Path]) -> None:
        """Stop if making these copies would cost the user a file."""
        folders = {folder for copy in copies for folder in copy.parents}
        in_the_way = [path for path in folders if os.path.lexists(path) and not path.is_dir()]
        for path in copies:
            if path.is_dir() or (os.path.lexists(path) and not self.is_ours(path)):
                in_the_way.append(path)
        if in_the_way:
            raise InputError(
                f"This run would replace {list_some(sorted(in_the_way))}, which perceptlab has no "
                "record of writing. Move or rename what is yours, and delete what an earlier run "
                "left. Or put the outputs in another folder with -d."
            )
