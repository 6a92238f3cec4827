"""Say what was read from the user's sources, and what was passed over."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd

from perceptlab.base.errors import some
from perceptlab.base.notes import READ, Note
from perceptlab.models.cost.models import is_blank
from perceptlab.models.expertise.sampling import assign_roles, short_classes
from perceptlab.models.expertise.settings import Sample


def _of_dataset(name: str, file: Path, sample: Sample) -> Iterator[Note]:
    index = json.loads(file.read_text())
    entries = index["entries"]
    assign_roles(entries, sample, 0, name)  # It refuses a set that cannot be drawn from.
    classes, masked = (
        {entry["label"] for entry in entries},
        sum(bool(entry.get("mask")) for entry in entries),
    )
    yield Note(
        name,
        READ,
        f"{len(entries):,} items in {len(classes):,} classes"
        + f", {masked:,} with a mask" * bool(masked),
    )
    yield from (Note(*note) for note in index["notes"])
    for label, has in short_classes(entries, sample).items():
        yield Note(name, "class", f"{label} ({has})", "too few images")
    for entry in entries:
        if entry["copy_of"] and not entry["split"]:
            yield Note(name, "item", f"{entry['name']} (of {entry['copy_of']})", "a copy")


def blank(measures: pd.DataFrame, pictures: dict[str, str], below: float) -> list[Note]:
    """`pictures` has the checksum of each name."""
    found, why = set(measures["sha256"][is_blank(measures, below)]), "nothing to encode"
    return [Note("cost.images", "picture", n, why) for n, own in pictures.items() if own in found]


def in_words(notes: pd.DataFrame) -> list[str]:
    """A few lines for each source."""
    lines = []
    for (source, kind, reason), own in notes.groupby(["source", "kind", "reason"], sort=False):
        if kind == READ:
            lines.append(f"{source}: read {'; '.join(own['item'])}.")
        else:
            many = f"{len(own):,} {kind}{('es' if kind == 'class' else 's') * (len(own) > 1)}"
            lines.append(f"{source}: passed over {many} ({reason}): {some(own['item'])}.")
    return lines


def gather(
    known: list[Note], names: list[str], index: Sequence[Path], sample: Sample | None
) -> pd.DataFrame:
    """`known` are the notes that the plan has. The rest are in each data set's `index`."""
    named = zip(names, index, strict=True)
    found = [note for name, file in named if sample for note in _of_dataset(name, file, sample)]
    return pd.DataFrame([*found, *known], columns=Note._fields, dtype=str)
