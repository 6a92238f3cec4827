"""Tables that give items their classes, such as a manifest of images."""

import os
import unicodedata
from pathlib import Path

import pandas as pd

from perceptlab.images.labelling import SPLITS, VALIDATION
from perceptlab.images.settings import Source
from perceptlab.notes import Note
from perceptlab.tables.cells import is_missing
from perceptlab.tables.reader import Table


def open_labelled(path: Path, source: Source, *more: str, numeric_rest: bool = False) -> Table:
    """A table with `label` and perhaps `split`. Of `more`, the first is required."""
    words, headers = ["label", "split", *more], source.columns.model_dump()
    return Table(
        path, ["label", *more[:1]], words, [], headers, "the data set's `columns`", numeric_rest
    )


def classes(table: Table) -> pd.DataFrame:
    """The label and split of each row that has them, less the rows for validation."""
    table.need("label", *(["split"] if not is_missing(table.text("split")).all() else []))
    table.leave_out(table.text("split").str.lower().map(SPLITS) == VALIDATION, "for validation")
    labels, typed = table.text("label"), table.text("split")
    first = labels.groupby(labels.str.casefold()).transform("first")
    odd = labels != first
    table.fault(
        labels.index[odd],
        "the labels '" + labels[odd] + "' and '" + first[odd] + "' differ only in letter case. "
        "Spell them alike if they are one class, or rename one.",
    )
    split = typed.str.lower().map(SPLITS).astype(object).mask(is_missing(typed), "")
    table.fault(split.index[split.isna()], "split is '" + typed + "'. Write train, test or val.")
    return pd.DataFrame({"label": labels, "split": split})


def read_manifest(source: Source) -> tuple[list[dict[str, str]], list[Note]]:
    """Each image's name, label, split, file and mask file. Paths start at the manifest."""
    table = open_labelled(source.path, source, "path", "mask")
    table.need("path")
    entries = classes(table)

    def file(row: int, text: str) -> str:
        # Files copied from macOS keep their accents as separate characters.
        for spelling in (unicodedata.normalize("NFD", text), text):
            if os.path.isfile(found := source.path.parent / os.path.expanduser(spelling)):
                return str(found)
        table.fault([row], f"there is no file {found}. Paths start at the manifest's folder.")
        return ""

    names, masks = (table.text(column).str.replace("\\", "/") for column in ("path", "mask"))
    entries["name"], entries["file"] = names, [file(*own) for own in names.items()]
    entries["mask"] = pd.Series(
        {row: file(row, text) for row, text in masks[~is_missing(masks)].items()}, dtype=str
    )
    return entries.fillna("").to_dict("records"), table.finish(f"{len(entries):,} rows")
