"""The files that a source on disk stands for: all that its reader would open or list."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from perceptlab.base.notes import Note
from perceptlab.io.datasets.labelling import Entry, Listing, label_files
from perceptlab.io.datasets.settings import Source
from perceptlab.io.images import files
from perceptlab.io.tables.files import list_files, short_names


class Members(NamedTuple):
    """A source's files, and what was learnt in listing them."""

    files: dict[str, Path]  # by their names, or the empty name for a single file
    notes: list[Note]  # for a folder or a manifest
    rows: list[Entry] | None = None  # of a manifest, under all conditions


def list_members(source: Source) -> Members:
    """List the files on which a data set depends, without decoding any picture."""
    if source.kind == "manifest":
        return _manifest_members(source)
    if source.label_table:
        labels = _table_files(Path(source.label_table.path), "labels")
        return Members({"features": source.path, **labels}, notes=[])
    if source.kind == "features" and not source.holds_arrays:
        return Members(_table_files(source.path, ""), notes=[])
    if source.kind == "features" or not source.path.is_dir():
        return Members({"": source.path}, notes=[])
    return _folder_members(source)


def _table_files(path: Path, name: str) -> dict[str, Path]:
    """A table's one file under `name`, or its several files under names that start with it."""
    paths = list_files(path)
    if paths == [path]:
        return {name: path}
    return {f"{name}/{part}": file for part, file in zip(short_names(paths), paths, strict=True)}


def _manifest_members(source: Source) -> Members:
    # Imported here, so that planning loads the readers of tables only if there is a manifest.
    from perceptlab.io.datasets.manifests import read_manifest

    rows, notes = read_manifest(source)
    entries = [row for row in rows if row["condition"] == source.condition]
    names = [*map(str, list_files(source.path)), *file_names(entries)]
    return Members({name: Path(name) for name in names}, notes, rows)


def _folder_members(source: Source) -> Members:
    listing, paths = list_folder(source, source.path)
    names = [*file_names(listing.entries), *listing.unused]
    return Members({name: paths[name] for name in names}, listing.notes)


def list_folder(source: Source, folder: Path) -> tuple[Listing, dict[str, Path]]:
    """Return a folder's labelled pictures, and the path of each of its files by name."""
    paths = files.walk(folder)
    pictures = files.pictures_in(paths, source.place)
    others = sorted(paths.keys() - pictures)
    return label_files(pictures, others, source.pattern, source.mask, source.place), paths


def file_names(entries: Iterable[Entry]) -> list[str]:
    """Return the name of each entry's picture, followed by that of its mask if it has one."""
    names = []
    for entry in entries:
        for column in ("file", "mask"):
            if entry[column]:
                names.append(entry[column])
    return names
