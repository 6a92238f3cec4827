"""What a reader says about its source: what it read, and each thing that it passed over."""

from typing import NamedTuple

READ = "read"


class Note(NamedTuple):
    source: str
    kind: str  # READ, or what was passed over: a file, row, column or class
    item: str
    reason: str = ""
