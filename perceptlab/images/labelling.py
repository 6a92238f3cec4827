"""Tell from file names which pictures belong to which class, and which are their masks."""

import posixpath
import re

from perceptlab.errors import InputError, some
from perceptlab.images.files import is_picture, pictures_among

Entry = dict[str, str]


def match_ending(pattern: str, name: str) -> re.Match[str] | None:
    """A data set's pattern applies to the end of a path, in any letter case."""
    return re.search(f"(?:{pattern})$", name, re.IGNORECASE)


def label_files(
    names: list[str], pattern: str | None, mask: str | None, where: object
) -> tuple[list[Entry], list[str]]:
    """An entry (name, label, split, file, mask) for each picture, and those left unused."""
    found = _by_pattern(names, pattern, where) if pattern else _by_folder(names, where)
    masks = _find_masks(found, names, mask) if mask else {}
    are_masks = set(masks.values())
    entries = []
    for name, (_, groups) in found.items():
        if name in are_masks:
            continue
        if mask and name not in masks:
            raise InputError(
                f"{where}: {name} has no mask {mask.format(**groups)}. Add the mask, or correct "
                "the data set's `mask`. Images and masks in separate trees also need a `pattern`."
            )
        label, split = groups["label"], groups.get("split", "").lower()
        if not label or split not in ("", "train", "test"):
            raise InputError(
                f"{where}: the pattern gives {name} the label '{label}' and the split '{split}'. "
                "A label must not be empty, and a split is train or test."
            )
        entries.append(
            {
                "name": name,
                "label": label,
                "split": split,
                "file": name,
                "mask": masks.get(name, ""),
            }
        )
    if not pattern:
        _refuse_loose_files(entries, where)
    unused = (name for name in names if name not in found and name not in are_masks)
    return entries, [name for name in unused if is_picture(name)]


# For each picture: the folder that its match starts in, and the groups of the match.
_Found = dict[str, tuple[str, dict[str, str]]]


def _by_pattern(names: list[str], pattern: str, where: object) -> _Found:
    found, spelt = {}, dict[str, str]()
    for name in names:
        if match := match_ending(pattern, name):
            groups = match.groupdict(default="")
            groups["label"] = spelt.setdefault(groups["label"].casefold(), groups["label"])
            found[name] = posixpath.dirname(name[: match.start()]), groups
    if not found:
        raise InputError(
            f"{where}: no file matches the pattern {pattern}. Its files are {some(names, 3)}. "
            "Correct the data set's `pattern`."
        )
    return found


def _by_folder(names: list[str], where: object) -> _Found:
    pictures = pictures_among(names, where)
    root = posixpath.commonpath([posixpath.dirname(name) for name in pictures])
    found = {}
    for name in pictures:
        folder, file = posixpath.split(name)
        label = folder.removeprefix(root).strip("/") or "."
        found[name] = root, {"label": label, "name": posixpath.splitext(file)[0]}
    return found


def _refuse_loose_files(entries: list[Entry], where: object) -> None:
    for entry in entries:
        if entry["label"] == "." or "/" in entry["label"]:
            raise InputError(
                f"{where}: the class of {entry['name']} is unclear. Keep one sub-folder for each "
                "of two or more classes, with the pictures directly inside, or give the data "
                "set a `pattern`."
            )


def _find_masks(found: _Found, names: list[str], template: str) -> dict[str, str]:
    by_folded = {name.casefold(): name for name in names}
    masks = {}
    for name, (folder, groups) in found.items():
        wanted = template.format(**groups)
        # The template starts where the match does, or in any folder above that.
        parts = folder.split("/")
        for depth in range(len(parts), -1, -1):
            path = posixpath.normpath(posixpath.join(*parts[:depth], wanted)).casefold()
            if path in by_folded and by_folded[path] != name:
                masks[name] = by_folded[path]
                break
    return masks
