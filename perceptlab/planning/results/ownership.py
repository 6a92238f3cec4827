"""Which files of results/ we wrote. No other file is ever changed or removed.

Each target lists its files beside its record. A listed file is ours even if it has changed.
"""

import os
from collections.abc import Collection, Iterable
from functools import cached_property
from pathlib import Path

from perceptlab.base.digests import sha256
from perceptlab.base.errors import InputError, list_some
from perceptlab.planning.json_files import read_json, write_json
from perceptlab.planning.results.earlier_releases import files_of_record

RESULTS = Path("results")
RECORDS = RESULTS / "records"
_LIST_NAME = "perceptlab-files.json"
_RECEIPTS = Path("work/publish")


def list_path(target: str) -> Path:
    return RECORDS / target / _LIST_NAME


def write_list(target: str, files: Collection[Path]) -> None:
    """A target with no files has no list either."""
    if files:
        places = sorted(file.relative_to(RESULTS).as_posix() for file in files)
        write_json(list_path(target), {"written": places}, indent=1)
    else:
        list_path(target).unlink(missing_ok=True)


def _within_results(paths: Iterable[Path]) -> set[Path]:
    """An edited list or receipt must not reach outside."""
    return {path for path in paths if path.parts[:1] == RESULTS.parts and ".." not in path.parts}


def _files_of(target: str) -> set[Path]:
    """Those on its list or, with no list, those that an earlier release's record stands for."""
    places = read_json(list_path(target)).get("written")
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
    def _receipts(self) -> list[tuple[str, dict[str, str]]]:
        """The target of each receipt in work/, and the checksums of the copies that it is for."""
        files = _RECEIPTS.glob("*/*/receipt.json")
        return [(file.parent.parent.name, read_json(file)) for file in files]

    def _is_unchanged_copy(self, path: Path) -> bool:
        """A receipt still vouches for a file whose list was lost."""
        checksums = {receipt.get(str(path)) for _, receipt in self._receipts} - {None}
        return bool(checksums) and path.is_file() and sha256(path) in checksums

    def is_ours(self, path: Path) -> bool:
        return path in self._listed or self._is_unchanged_copy(path)

    def written_for(self, targets: Collection[str]) -> set[Path]:
        """The files that these targets have there, and that no other target lists."""
        files = set[Path]().union(*map(self.listed_by, targets))
        for target, receipt in self._receipts:
            if target in targets:
                unlisted = _within_results(map(Path, receipt)) - self._listed - files
                files.update(filter(self._is_unchanged_copy, unlisted))
        for target, listed in self._by_target.items():
            if target not in targets:
                files -= listed
        return {file for file in files if file.name != _LIST_NAME}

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
                "record of writing. Move or rename what is yours, or put the outputs in another "
                "folder with -d."
            )
