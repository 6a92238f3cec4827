"""Say what was read from the user's sources, and what was passed over."""

import json
from pathlib import Path
from typing import Any

import pandas as pd

from perceptlab.base.errors import list_some
from perceptlab.base.notes import CONVERTED, COPY, READ, Note
from perceptlab.base.public_names import public_name
from perceptlab.io.tables import frames
from perceptlab.models.cost.scores import is_blank
from perceptlab.models.expertise.sampling import assign_roles, short_classes
from perceptlab.models.expertise.settings import Sample

_ONLY_INK = "nothing to encode but its outline; to put a colour behind it, set cost.background"


def dataset_notes(name: str, index_file: Path, sample: Sample) -> list[Note]:
    """What a data set holds, and the classes and items in it that cannot be drawn."""
    entries = json.loads(index_file.read_text())["entries"]
    assign_roles(entries, sample, 0, name)  # It refuses a set that cannot be drawn from.

    classes = {entry["label"] for entry in entries}
    masked = [entry for entry in entries if entry.get("mask")]
    contents = f"{len(entries):,} items in {len(classes):,} classes"
    if masked:
        contents += f", {len(masked):,} with a mask"

    notes = [Note(name, READ, contents)]
    notes += index_notes(index_file)
    for label, shortfall in short_classes(entries, sample).items():
        notes.append(Note(name, "class", f"{label} ({shortfall})", "too few images"))
    for entry in entries:
        if not entry["copy_of"]:
            continue
        item = f"{public_name(entry['name'])} (of {public_name(entry['copy_of'])})"
        if entry["split"]:
            notes.append(Note(name, COPY, item, "used all the same, as your split says"))
        else:
            notes.append(Note(name, "item", item, "a copy"))
    return notes


def index_notes(index_file: Path) -> list[Note]:
    """The notes that were taken as a data set, or one condition of it, was read."""
    return [Note(*fields) for fields in json.loads(index_file.read_text())["notes"]]


def picture_notes(
    measures: pd.DataFrame,
    descriptions: dict[str, dict[str, Any]],
    checksums: dict[str, str],
    blank_below: float,
) -> list[Note]:
    """A note for each picture of cost.images that was converted, is blank, or is a copy.

    `descriptions` are what decoding found, by checksum. `checksums` are by the pictures' names.
    """
    source = "cost.images"
    blank_checksums = set(measures["sha256"][is_blank(measures, blank_below)])
    first_with_identity: dict[str, str] = {}
    notes = []
    for name, checksum in checksums.items():
        description = descriptions[checksum]
        if description["converted"]:
            notes.append(Note(source, CONVERTED, name))
        if checksum in blank_checksums:
            reason = _ONLY_INK if description["transparency_masked"] else "nothing to encode"
            notes.append(Note(source, "picture", name, reason))
            continue
        original = first_with_identity.setdefault(description["identity"], name)
        if original != name:
            reason = "the models see no difference, so intervals count the two as one"
            notes.append(Note(source, COPY, f"{name} (of {original})", reason))
    return notes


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
        elif kind == CONVERTED:
            amount = _count_in_words(len(items), "picture")
            lines.append(
                f"{source}: converted {amount} to sRGB from another colour profile or gamma "
                f"(`colour_profiles: ignore` takes raw values): {list_some(items)}."
            )
        elif kind == COPY:
            amount = _count_in_words(len(items), kind)
            lines.append(f"{source}: found {amount} ({reason}): {list_some(items)}.")
        else:
            amount = _count_in_words(len(items), kind)
            examples = f": {list_some(items)}" if any(items) else ""
            lines.append(f"{source}: passed over {amount} ({reason}){examples}.")
    return lines


def _count_in_words(count: int, noun: str) -> str:
    if count == 1:
        return f"1 {noun}"
    plural = {"class": "classes", "copy": "copies"}.get(noun, f"{noun}s")
    return f"{count:,} {plural}"
