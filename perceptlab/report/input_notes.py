"""Say what was read from the user's sources, and what was passed over."""

import json
from pathlib import Path

import pandas as pd

from perceptlab.base.errors import list_some
from perceptlab.base.notes import READ, Note
from perceptlab.base.public_names import public_name
from perceptlab.io.tables import frames
from perceptlab.models.cost.scores import is_blank
from perceptlab.models.expertise.sampling import assign_roles, short_classes
from perceptlab.models.expertise.settings import Sample


def dataset_notes(name: str, index_file: Path, sample: Sample) -> list[Note]:
    """What a data set holds, and the classes and items in it that cannot be drawn."""
    index = json.loads(index_file.read_text())
    entries = index["entries"]
    assign_roles(entries, sample, 0, name)  # It refuses a set that cannot be drawn from.

    classes = {entry["label"] for entry in entries}
    masked = [entry for entry in entries if entry.get("mask")]
    contents = f"{len(entries):,} items in {len(classes):,} classes"
    if masked:
        contents += f", {len(masked):,} with a mask"

    notes = [Note(name, READ, contents)]
    notes += [Note(*fields) for fields in index["notes"]]
    for label, shortfall in short_classes(entries, sample).items():
        notes.append(Note(name, "class", f"{label} ({shortfall})", "too few images"))
    for entry in entries:
        if entry["copy_of"] and not entry["split"]:
            item = f"{public_name(entry['name'])} (of {public_name(entry['copy_of'])})"
            notes.append(Note(name, "item", item, "a copy"))
    return notes


def blank_picture_notes(
    measures: pd.DataFrame, checksums: dict[str, str], blank_below: float
) -> list[Note]:
    """A note for each picture with nothing to encode. `checksums` are by the pictures' names."""
    blank_checksums = set(measures["sha256"][is_blank(measures, blank_below)])
    return [
        Note("cost.images", "picture", name, "nothing to encode")
        for name, checksum in checksums.items()
        if checksum in blank_checksums
    ]


def read_notes(file: Path) -> list[Note]:
    """The notes that another job wrote as a table."""
    return [Note(*row) for row in frames.read(file).to_numpy()]


def to_table(notes: list[Note]) -> pd.DataFrame:
    return pd.DataFrame(notes, columns=Note._fields, dtype=str)


def summarise(notes: pd.DataFrame) -> list[str]:
    """A few lines for each source."""
    lines = []
    for (source, kind, reason), group in notes.groupby(["source", "kind", "reason"], sort=False):
        items = group["item"]
        if kind == READ:
            lines.append(f"{source}: read {'; '.join(items)}.")
        else:
            amount = _count_in_words(len(items), kind)
            examples = f": {list_some(items)}" if any(items) else ""
            lines.append(f"{source}: passed over {amount} ({reason}){examples}.")
    return lines


def _count_in_words(count: int, noun: str) -> str:
    if count == 1:
        return f"1 {noun}"
    plural = "classes" if noun == "class" else f"{noun}s"
    return f"{count:,} {plural}"
