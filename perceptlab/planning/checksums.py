"""Checksums of the user's files. A file is read again only once its metadata has changed."""

import json
import os
import time
from pathlib import Path

from perceptlab import limits
from perceptlab.common import InputError
from perceptlab.images.checksums import of_file

# An edit within one tick of a coarse file-system clock leaves the times as they were.
_SETTLED_NS = 2_000_000_000


class Checksums:
    def __init__(self, store: Path) -> None:
        self._store = store
        self._known: dict[str, list[str]] = json.loads(store.read_text()) if store.exists() else {}
        self._this_run: dict[str, str] = {}
        self._changed = False

    def of(self, path: Path) -> str:
        name = str(path)
        if name not in self._this_run:
            try:
                self._this_run[name] = self._look_up(name)
            except OSError as error:
                raise InputError(
                    f"{path} cannot be read: {error.strerror}. Check the path in the config."
                ) from None
        return self._this_run[name]

    def _look_up(self, name: str) -> str:
        status = os.stat(name)
        # No tool can set the change time back, unlike the modification time.
        state = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"
        if self._known.get(name, [""])[0] == state:
            return self._known[name][1]
        if status.st_size > limits.ARCHIVE_BYTES:
            raise InputError(
                f"{name} is over the limit of {limits.ARCHIVE_BYTES:,} bytes. Use a part of it."
            )
        checksum = of_file(Path(name))
        if time.time_ns() - status.st_ctime_ns > _SETTLED_NS:
            self._known[name], self._changed = [state, checksum], True
        return checksum

    def save(self) -> None:
        if self._changed:
            self._store.parent.mkdir(parents=True, exist_ok=True)
            partial = self._store.with_suffix(f".{os.urandom(4).hex()}")
            partial.write_text(json.dumps(self._known))
            partial.replace(self._store)
