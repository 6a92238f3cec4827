"""Checksums of files. A file is read again only once its metadata has changed."""

import atexit
import time
from contextlib import suppress
from pathlib import Path

from perceptlab.base import digests
from perceptlab.planning.json_files import read_json, write_json
from perceptlab.planning.run import Run

# An edit within one tick of a coarse file-system clock leaves the times as they were.
_SETTLED_NS = 2_000_000_000


class Checksums:
    def __init__(self, store: Path, run: Run) -> None:
        self._store = store.absolute()
        self._run = run
        self._known: dict[str, list[str]] = read_json(store)  # state and checksum, by path
        self._changed = False
        atexit.register(self._save)

    def of(self, path: Path) -> str:
        state = digests.file_state(path)
        known_state, checksum = self._known.get(str(path), ["", ""])
        if known_state == state:
            return checksum
        is_settled = time.time_ns() - path.stat().st_ctime_ns > _SETTLED_NS
        checksum = digests.sha256(path)
        if is_settled:
            self._known[str(path)] = [state, checksum]
            self._changed = not self._run.only_looks
        return checksum

    def match(self, files: dict[str, Path], expected: dict[str, str] | None) -> bool:
        """Whether these are just the files that are expected, with just that content."""
        try:
            return {name: self.of(file) for name, file in files.items()} == expected
        except OSError:
            return False

    def _save(self) -> None:
        if self._changed:
            with suppress(OSError):  # Without the store, the next run only reads more.
                write_json(self._store, self._known)
