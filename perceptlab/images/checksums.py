"""Checksums of the user's sources, for the plan and for the jobs that read them."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path

from perceptlab.common import InputError
from perceptlab.images import files
from perceptlab.images.labelling import match_ending


def of_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def members(path: Path, manifest: bool = False, pattern: str | None = None) -> dict[str, Path]:
    """The files that a manifest, a folder or a single file stands for."""
    if manifest:
        from perceptlab.tables.labelled import read_manifest

        named = (entry[column] for entry in read_manifest(path) for column in ("file", "mask"))
        return {name: Path(name) for name in (str(path), *named) if name}
    if not path.is_dir():
        return {"": path}
    return {
        name: file
        for name, file in files.walk(path).items()
        if files.is_picture(name) or (pattern and match_ending(pattern, name))
    }


def of_members(found: dict[str, Path], one: Callable[[Path], str] = of_file) -> str:
    """A single file's SHA-256, or one over all the files' names and contents."""
    each = {name: one(file) for name, file in found.items()}
    return each.get("") or hashlib.sha256(json.dumps(each, sort_keys=True).encode()).hexdigest()


def confirm(path: Path, planned: str, manifest: bool = False, pattern: str | None = None) -> None:
    """Refuse to store a result under the key of content that has since changed."""
    if of_members(members(path, manifest, pattern)) != planned:
        raise InputError(f"{path} changed while the workflow was running. Run it again.")
