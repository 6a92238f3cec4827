"""Tell from file names which pictures belong to which class, and which are their masks."""

import posixpath
import re
from typing import NamedTuple

from perceptlab.base.errors import InputError, some
from perceptlab.base.notes import Note

Entry = dict[str, str]
VALIDATION = "val"
SPLITS = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("test", "testing"), "test"),
    **dict.fromkeys(("val", "valid", "validation", "dev"), VALIDATION),
}
_MASK_FOLDERS = {"mask", "masks", "seg", "segmentation", "segmentations", "annotations", "labels"}
_MASK_NAME = re.compile(r"[_-](mask|seg)(?=\.\w+$)", re.IGNORECASE)


class Listing(NamedTuple):
    entries: list[Entry]  # name, label, split, file and mask
    unused: dict[str, str]  # other pictures, each with its role
    notes: list[Note]


def match_ending(pattern: str, name: str) -> re.Match[str] | None:
    """A data set's pattern applies to the end of a path, in any letter case."""
    return re.search(f"(?:{pattern})$", name, re.IGNORECASE)


def label_files(
    pictures: list[str], others: list[str], pattern: str | None, mask: str | None, where: str
) -> Listing:
    """`others` are the files that are not pictures."""
    if not pictures:
        raise InputError(f"{where} holds no pictures. Its files are: {some(others, 3) or 'none'}.")
    found = _by_pattern(pictures, pattern, where) if pattern else _by_folder(pictures)
    masks = find_masks(found, pictures, mask) if mask else {}
    are_masks = set(masks.values())
    entries, unused = (
        [],
        {name: "unmatched" for name in pictures if name not in found and name not in are_masks},
    )
    for name, (root, groups) in found.items():
        if name in are_masks:
            continue
        label, split = groups["label"], groups.get("split", "").lower()
        if SPLITS.get(split) == VALIDATION:
            unused[name] = VALIDATION
            continue
        if mask and name not in masks:
            raise InputError(
                f"{where}: {name} has no mask {mask.format(**groups)}. Add the mask, or correct "
                "the data set's `mask`. Images and masks in separate trees also need a `pattern`."
            )
        # Masks in a tree of their own would pass for pictures. A class of masks has no sub-folders.
        below = name.removeprefix(root).strip("/").casefold().split("/")[:-1]
        if not pattern and (not label or (len(below) > 1 and _MASK_FOLDERS & set(below))):
            raise InputError(
                f"{where}: the class of {name} is unclear. Keep one sub-folder for each of two or "
                "more classes, with only its pictures inside, or give the data set a `pattern`."
            )
        if not (pattern or mask) and name != (plain := _MASK_NAME.sub("", name)) and plain in found:
            raise InputError(
                f"{where}: {name} looks like a mask. Give the data set a `mask`, or remove it."
            )
        if not label or split not in ("", *SPLITS):
            raise InputError(
                f"{where}: the pattern gives {name} the label '{label}' and the split '{split}'. "
                "A label must not be empty, and a split is train, test or val."
            )
        entries.append(
            {
                "name": name,
                "label": label,
                "split": SPLITS.get(split, ""),
                "file": name,
                "mask": masks.get(name, ""),
            }
        )
    reasons = {"unmatched": "it does not match the pattern", VALIDATION: "for validation"}
    notes = [Note(where, "file", name, reasons[role]) for name, role in unused.items()]
    return Listing(entries, unused, notes + not_pictures(others, where))


def not_pictures(names: list[str], where: object) -> list[Note]:
    return [Note(str(where), "file", name, "not a picture") for name in names]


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


def _split_of(folder: str) -> str:
    """For names such as Train, training_set and seg_test."""
    words = set(re.split(r"[\W_]+", folder.lower())) - {"set", "seg", "data", "images", "split"}
    return SPLITS.get(words.pop(), "") if len(words) == 1 else ""


def _by_folder(pictures: list[str]) -> _Found:
    """The class is the top folder. Folders such as train/ and test/ may be above or below it."""
    root = posixpath.commonpath([posixpath.dirname(name) for name in pictures])
    folders = {
        name: [*posixpath.dirname(name).removeprefix(root).strip("/").split("/"), ""]
        for name in pictures
    }
    levels = ({_split_of(own[depth]) for own in folders.values()} for depth in (0, 1))
    splits = next((depth for depth, names in enumerate(levels) if len(names - {""}) > 1), None)
    found = {}
    for name, own in folders.items():
        split = "" if splits is None else _split_of(own.pop(splits))
        label = own[0] if splits is None or split else ""
        found[name] = (
            root,
            {
                "label": label,
                "split": split,
                "name": posixpath.splitext(posixpath.basename(name))[0],
            },
        )
    return found


def find_masks(found: _Found, names: list[str], template: str) -> dict[str, str]:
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
