"""Tables that define a data set: a manifest of images, or rows of features."""

import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from perceptlab import limits
from perceptlab.common import InputError
from perceptlab.tables.reader import Row, Table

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


def read_features(path: Path) -> Iterator[tuple[dict[str, str], Sequence[float]]]:
    """Each row's name, label and split, and its numbers."""
    table = Table(path, ["label"])
    columns = table.columns
    places = [i for i, name in enumerate(columns) if name not in ("label", "split", *_NAMING)]
    if not 0 < len(places) <= limits.INPUTS:
        raise InputError(
            f"{path} has {len(places):,} columns of features. It needs 1 to {limits.INPUTS:,}, "
            "each with a header."
        )
    unnamed = [i for i, name in enumerate(columns) if i and not name]
    for number, (row, entry) in enumerate(_labelled(table), start=1):
        if any(row.cells[i] for i in unnamed):
            raise row.fault("a column with values has no header. Give it one.")
        values = [row.parse(row.cells[i], f"column '{columns[i]}'") for i in places]
        if max(map(abs, values)) > 1e30:
            raise row.fault("a feature is beyond 1e30. Correct it, or scale the features.")
        yield {**entry, "name": f"item {number}"}, values
