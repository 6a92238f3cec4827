"""Small JSON files of our own bookkeeping, which may be lost or damaged at any time."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any


def read_json(path: Path) -> dict[str, Any]:
    """A file that is gone or damaged counts as empty."""
    with suppress(OSError, ValueError):
        content = json.loads(path.read_bytes())
        if isinstance(content, dict):
            return content
    return {}


def write_json(path: Path, content: dict[str, Any], indent: int | None = None) -> None:
    """The file is replaced whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".partial.{os.urandom(8).hex()}")
    try:
        partial.write_text(json.dumps(content, indent=indent))
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
