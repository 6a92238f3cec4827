"""Tables that define a data set: a manifest of images, or rows of features."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from perceptlab import limits
from perceptlab.errors import InputError, some
from perceptlab.tables.reader import Row, Table, is_number

# Columns of a features table that name a row. They never reach the network.
_NAMING = ("name", "id", "path", "file", "filename", "image", "index", "unnamed:_0", "")


def _labelled(table: Table) -> Iterator[tuple[Row, dict[str, str]]]:
    spelt: dict[str, str] = {}
    for row in table:
        label = row.text("label")
        if (first := spelt.setdefault(label.casefold(), label)) != label:
            raise row.fault(
                f"the labels '{label}' and '{first}' differ only in letter case. Spell them "
                "alike if they are one class, or rename one."
            )
        split = row.text("split").lower() if "split" in table.columns else ""
        if split not in ("", "train", "test"):
            raise row.fault(f"split is '{row.text('split')}'. Write train or test.")
        yield row, {"label": label, "split": split}


def read_manifest(path: Path) -> list[dict[str, str]]:
    """Each image's name, label, split, file and mask file. Paths start at the manifest."""

    def file(row: Row, column: str) -> str:
        text = row.text(column).replace("\\", "/")
        # Files copied from macOS keep their accents as separate characters.
        for spelling in (unicodedata.normalize("NFD", text), text):
            if (found := path.parent / Path(spelling).expanduser()).is_file():
                return str(found)
        raise row.fault(f"there is no file {found}. Paths start at the manifest's folder.")

    table = Table(path, ["path", "label"])
    return [
        {
            **entry,
            "name": row.text("path").replace("\\", "/"),
            "file": file(row, "path"),
            "mask": file(row, "mask") if "mask" in table.columns else "",
        }
        for row, entry in _labelled(table)
    ]


def _natural(name: str) -> list[str]:
    return [part.zfill(12) if part.isdecimal() else part for part in re.split(r"(\d+)", name)]


def read_features(
    path: Path, note: Callable[[str], object] = lambda _: None
) -> Iterator[tuple[dict[str, str], Sequence[float]]]:
    """Each row's name, label and split, and its numbers."""
    table = Table(path, ["label"])
    columns, rows = table.columns, _labelled(table)
    top = next(rows)
    others = [i for i, name in enumerate(columns) if name not in ("label", "split", *_NAMING)]
    # True and False may be meant as features, so they are refused and not passed over.
    first = [re.sub("(?i)^(true|false)$", "0", cell) for cell in top[0].cells]
    remarks = [i for i in others if not is_number(first[i])]
    # By header, so that two tables with the same columns in another order still line up.
    places = sorted(set(others) - set(remarks), key=lambda i: _natural(columns[i]))
    if not 0 < len(places) <= limits.INPUTS:
        raise InputError(
            f"{path} has {len(places):,} columns of numbers. It needs 1 to {limits.INPUTS:,}, "
            "each with a header."
        )
    note(f"Features: {some(columns[i] for i in places)}.")
    note(f"Columns with no numbers: {some(columns[i] for i in remarks) or 'none'}.")
    unnamed = [i for i, name in enumerate(columns) if i and not name]
    for number, (row, entry) in enumerate(chain([top], rows), start=1):
        if any(row.cells[i] for i in unnamed):
            raise row.fault("a column with values has no header. Give it one.")
        # A number further down shows that this is a feature with a gap in the first row.
        top[0].numbers([i for i in remarks if is_number(row.cells[i])])
        values = row.numbers(places)
        if max(map(abs, values)) > 1e30:
            raise row.fault("a feature is beyond 1e30. Correct it, or scale the features.")
        yield {**entry, "name": f"item {number}"}, values
