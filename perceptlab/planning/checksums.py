"""Checksums of files. A file is read again only once its metadata has changed."""

import atexit
import json
import os
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from perceptlab.base import digests

# An edit within one tick of a coarse file-system clock leaves the times as they were.
_SETTLED_NS = 2_000_000_000


def read_cache(path: Path) -> Any:
    """A JSON file of work/. One that is gone or damaged counts as empty."""
    with suppress(OSError, ValueError):
        return json.loads(path.read_bytes())
    return {}


def write_cache(path: Path, content: Any) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.urandom(4).hex()}")
    partial.write_text(json.dumps(content))
    partial.replace(path)


class Checksums:
    def __init__(self, store: Path) -> None:
        self._store = store.absolute()
        self._known: dict[str, list[str]] = read_cache(store)  # state and checksum, by path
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
            self._changed = True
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
                write_cache(self._store, self._known)
