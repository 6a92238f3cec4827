"""The files that a source on disk stands for: all that its reader would open or list."""

from pathlib import Path

from perceptlab.images import files
from perceptlab.images.labelling import Listing, label_files
from perceptlab.images.settings import Source
from perceptlab.notes import Note


def list_folder(source: Source, folder: Path) -> tuple[Listing, dict[str, Path]]:
    found = files.walk(folder)
    pictures = files.pictures_in(found, source.place)
    others = sorted(found.keys() - pictures)
    return label_files(pictures, others, source.pattern, source.mask, source.place), found


def members(source: Source) -> tuple[dict[str, Path], list[Note]]:
    """By their names, or the empty name for a single file. For a folder, also its notes."""
    if source.kind == "manifest":
        from perceptlab.tables.labelled import read_manifest

        named = (entry[column] for entry in read_manifest(source)[0] for column in ("file", "mask"))
        return {name: Path(name) for name in (str(source.path), *named) if name}, []
    if source.labels:
        return {"features": source.path, "labels": Path(source.labels).expanduser()}, []
    if source.kind == "features" or not source.path.is_dir():
        return {"": source.path}, []
    (entries, unused, notes), found = list_folder(source, source.path)
    named = (entry[column] for entry in entries for column in ("file", "mask"))
    return {name: found[name] for name in (*named, *unused) if name}, notes
