"""The files that a source on disk stands for: all that its reader would open or list."""

from pathlib import Path
from typing import NamedTuple

from perceptlab.base.notes import Note
from perceptlab.io.datasets.labelling import Entry, Listing, label_files
from perceptlab.io.datasets.settings import Source
from perceptlab.io.images import files


def list_folder(source: Source, folder: Path) -> tuple[Listing, dict[str, Path]]:
    found = files.walk(folder)
    pictures = files.pictures_in(found, source.place)
    others = sorted(found.keys() - pictures)
    return label_files(pictures, others, source.pattern, source.mask, source.place), found


class Members(NamedTuple):
    files: dict[str, Path]  # by their names, or the empty name for a single file
    notes: list[Note]  # for a folder or a manifest
    rows: list[Entry] | None = None  # of a manifest, under all conditions


def members(source: Source) -> Members:
    if source.kind == "manifest":
        from perceptlab.io.datasets.manifests import read_manifest

        rows, notes = read_manifest(source)
        own = (row for row in rows if row["condition"] == source.condition)
        named = (entry[column] for entry in own for column in ("file", "mask"))
        return Members({n: Path(n) for n in (str(source.path), *named) if n}, notes, rows)
    if source.labels:
        return Members({"features": source.path, "labels": Path(source.labels).expanduser()}, [])
    if source.kind == "features" or not source.path.is_dir():
        return Members({"": source.path}, [])
    (entries, unused, notes), found = list_folder(source, source.path)
    named = (entry[column] for entry in entries for column in ("file", "mask"))
    return Members({name: found[name] for name in (*named, *unused) if name}, notes)
