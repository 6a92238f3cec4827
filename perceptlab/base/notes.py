"""What a reader says about its source: what it read, and each thing that it passed over."""

from typing import NamedTuple

READ = "read"


class Note(NamedTuple):
    """One thing that was read from a source, or passed over for a reason."""

    source: str
    kind: str  # READ, or what was passed over: a file, row, column or class
    item: str
    reason: str = ""
