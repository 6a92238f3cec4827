"""The files that a source on disk stands for: all that its reader would open or list."""

from pathlib import Path

from perceptlab.images import files
from perceptlab.images.labelling import label_files
from perceptlab.images.settings import Source


def members(source: Source) -> dict[str, Path]:
    """By their names. A single file has the empty name."""
    if source.kind == "manifest":
        from perceptlab.tables.labelled import read_manifest

        entries = read_manifest(source.path)
        named = (entry[column] for entry in entries for column in ("file", "mask"))
        return {name: Path(name) for name in (str(source.path), *named) if name}
    if source.kind == "features" or not source.path.is_dir():
        return {"": source.path}
    found = files.walk(source.path)
    entries, unused = label_files(list(found), source.pattern, source.mask, source.place)
    named = (entry[column] for entry in entries for column in ("file", "mask"))
    return {name: found[name] for name in (*named, *unused) if name}
