"""What a reader says about its source: what it read, and each thing that it passed over."""

from typing import NamedTuple

READ = "read"
ROW = "row"
DATA_FILE = "data file"  # one of a table's files, which may be named after a person
CONVERTED = "converted"  # a picture that was brought to sRGB
COPY = "copy"  # a copy of another picture, which is used all the same


class Note(NamedTuple):
    """One thing that was read from a source, or passed over for a reason.

    A page shows the reason as it stands, so it must hold no path and no cell of a table. Nor may
    the item, unless it is a row or a data file, which a page only counts.
    """

    source: str  # a path, an address, or the name of a data set or a setting
    kind: str  # READ, CONVERTED, COPY, or what was passed over: a file, row, column or class
    item: str
    reason: str = ""
