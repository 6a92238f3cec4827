"""Short names for values and files, which the plan and the jobs must agree on."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

SEAL = ".seal.json"  # Beside a job's outputs: the SHA-256 of each file, as the job wrote it.


def digest(*values: Any) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:20]


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def of_files(checksums: dict[str, str]) -> str:
    """A single file's SHA-256, or one over several files' names and contents."""
    together = json.dumps(checksums, sort_keys=True).encode()
    return checksums.get("") or hashlib.sha256(together).hexdigest()


def state(path: Path) -> str:
    """Differs after any edit, even one that was undone: no tool sets the change time back."""
    status = os.stat(path)
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"


def files_in(output: Path) -> dict[str, Path]:
    """The files of an output, which may be a folder, by their paths within it."""
    if not output.is_dir():
        return {"": output}
    return {file.name: file for file in sorted(output.iterdir()) if not file.name.startswith(".")}
