"""Short names for values and files, which the plan and the jobs must agree on."""

import hashlib
import json
import os
import re
from pathlib import Path

SEAL = ".seal.json"  # Beside a job's outputs: the SHA-256 of each file, as the job wrote it.
SETTINGS = "settings.json"  # Also beside them: all that went into the job's key.
_DIGEST_LENGTH = 20
_SINGLE_FILE = ""  # The path of an output within itself, when it is a file and not a folder.


def _sha256_of_json(value: object) -> str:
    text = json.dumps(value, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()


def digest(*values: object) -> str:
    """A short hexadecimal name for any values that JSON can hold."""
    return _sha256_of_json(values)[:_DIGEST_LENGTH]


def is_digest(name: str) -> bool:
    return bool(re.fullmatch(f"[0-9a-f]{{{_DIGEST_LENGTH}}}", name))


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def combined_sha256(checksums: dict[str, str]) -> str:
    """A single file's SHA-256, or one over several files' names and contents.

    `checksums` holds the SHA-256 of each file, under the name that `files_in` gives it.
    """
    return checksums.get(_SINGLE_FILE) or _sha256_of_json(checksums)


def file_state(path: Path) -> str:
    """A file's size, times and inode, as text.

    It differs after any edit, even one that was undone: no tool sets the change time back.
    """
    status = os.stat(path)
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"


def files_in(output: Path) -> dict[str, Path]:
    """The files of an output, which may be a folder, by their paths within it."""
    if not output.is_dir():
        return {_SINGLE_FILE: output}
    return {file.name: file for file in sorted(output.iterdir()) if not file.name.startswith(".")}
