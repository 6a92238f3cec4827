"""Tell from file names which pictures belong to which class, and which are their masks.

Wherever a function takes `where`, that is what its messages and notes call the data set.
"""

import posixpath
import re
from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple

from perceptlab.base.errors import InputError, list_some
from perceptlab.base.notes import Note

Entry = dict[str, str]  # One item of a data set, as a row of its index.

VALIDATION = "val"
SPLITS = {  # Our name for each split that a user may name.
    "train": "train",
    "training": "train",
    "test": "test",
    "testing": "test",
    "val": VALIDATION,
    "valid": VALIDATION,
    "validation": VALIDATION,
    "dev": VALIDATION,
}
_UNMATCHED = "unmatched"
_REASONS_UNUSED = {_UNMATCHED: "it does not match the pattern", VALIDATION: "for validation"}
_WORDS_BESIDE_A_SPLIT = {"set", "seg", "data", "images", "split"}
_MASK_FOLDERS = {"mask", "masks", "seg", "segmentation", "segmentations", "annotations", "labels"}
_MASK_SUFFIX = re.compile(r"[_-](mask|seg)(?=\.\w+$)", re.IGNORECASE)


class Listing(NamedTuple):
    """The pictures of a data set, before any is opened."""

    entries: list[Entry]  # name, label, split, file and mask
    unused: dict[str, str]  # other pictures, each with its role
    notes: list[Note]


class ParsedName(NamedTuple):
    """What a picture's path says about it."""

    root: str  # the folder in which the match starts
    groups: dict[str, str]  # the label, perhaps the split, and whatever a mask's template uses


def label_files(
    pictures: list[str], others: list[str], pattern: str | None, mask: str | None, where: str
) -> Listing:
    """Give each picture its class, split and mask, by `pattern` or else by its folders.

    `others` are the files that are not pictures, and `mask` is a template for the masks' names.
    """
    if not pictures:
        raise InputError(
            f"{where} holds no pictures. Its files are: {list_some(others, 3) or 'none'}."
        )
    parsed = _parse_by_pattern(pictures, pattern, where) if pattern else _parse_by_folder(pictures)
    masks = find_masks(parsed, pictures, mask) if mask else {}
    mask_files = set(masks.values())

    entries = []
    unused = {
        name: _UNMATCHED for name in pictures if name not in parsed and name not in mask_files
    }
    for name, (root, groups) in parsed.items():
        if name in mask_files:
            continue
        label = groups["label"]
        split = groups.get("split", "").lower()
        if SPLITS.get(split) == VALIDATION:
            unused[name] = VALIDATION
            continue

        if mask and name not in masks:
            raise InputError(
                f"{where}: {name} has no mask {mask.format(**groups)}. Add the mask, or correct "
                "the data set's `mask`. Images and masks in separate trees also need a `pattern`."
            )
        if pattern:
            _check_pattern_groups(name, label, split, where)
        else:
            _check_class_folder(name, root, label, where)
            if not mask:
                _check_is_no_mask(name, parsed, where)
        entries.append(
            {
                "name": name,
                "label": label,
                "split": SPLITS.get(split, ""),
                "file": name,
                "mask": masks.get(name, ""),
            }
        )

    notes = [Note(where, "file", name, _REASONS_UNUSED[role]) for name, role in unused.items()]
    return Listing(entries, unused, notes + not_pictures(others, where))


def not_pictures(names: list[str], where: object) -> list[Note]:
    """Return a note for each file that was passed over because it is no picture."""
    return [Note(str(where), "file", name, "not a picture") for name in names]


def _check_pattern_groups(name: str, label: str, split: str, where: str) -> None:
    if not label or (split and split not in SPLITS):
        raise InputError(
            f"{where}: the pattern gives {name} the label '{label}' and the split '{split}'. "
            "A label must not be empty, and a split is train, test or val."
        )


def _check_class_folder(name: str, root: str, label: str, where: str) -> None:
    # Masks in a tree of their own would pass for pictures. A class of masks has no sub-folders.
    folders = name.removeprefix(root).strip("/").casefold().split("/")[:-1]
    is_in_mask_tree = len(folders) > 1 and not _MASK_FOLDERS.isdisjoint(folders)
    if not label or is_in_mask_tree:
        raise InputError(
            f"{where}: the class of {name} is unclear. Keep one sub-folder for each of two or "
            "more classes, with only its pictures inside, or give the data set a `pattern`."
        )


def _check_is_no_mask(name: str, pictures: Container[str], where: str) -> None:
    without_suffix = _MASK_SUFFIX.sub("", name)
    if without_suffix != name and without_suffix in pictures:
        raise InputError(
            f"{where}: {name} looks like a mask. Give the data set a `mask`, or remove it."
        )


def _parse_by_pattern(pictures: list[str], pattern: str, where: str) -> dict[str, ParsedName]:
    """A data set's pattern applies to the end of a path, in any letter case."""
    at_end = re.compile(f"(?:{pattern})$", re.IGNORECASE)
    parsed = {}
    first_spellings: dict[str, str] = {}
    for name in pictures:
        if match := at_end.search(name):
            groups = match.groupdict(default="")
            label = groups["label"]
            groups["label"] = first_spellings.setdefault(label.casefold(), label)
            parsed[name] = ParsedName(posixpath.dirname(name[: match.start()]), groups)
    if not parsed:
        raise InputError(
            f"{where}: no file matches the pattern {pattern}. Its files are "
            f"{list_some(pictures, 3)}. Correct the data set's `pattern`."
        )
    return parsed


def _parse_by_folder(pictures: list[str]) -> dict[str, ParsedName]:
    """The class is the top folder. Folders such as train/ and test/ may be above or below it."""
    root = posixpath.commonpath([posixpath.dirname(name) for name in pictures])
    top_folders = {name: _top_two_folders(name, root) for name in pictures}
    splits_are_above = _name_several_splits(upper for upper, _ in top_folders.values())
    splits_are_below = _name_several_splits(lower for _, lower in top_folders.values())

    parsed = {}
    for name, (upper, lower) in top_folders.items():
        if splits_are_above:
            split = _split_named_by(upper)
            label = lower if split else ""
        elif splits_are_below:
            split = _split_named_by(lower)
            label = upper if split else ""
        else:
            split = ""
            label = upper
        stem, _ = posixpath.splitext(posixpath.basename(name))
        parsed[name] = ParsedName(root, {"label": label, "split": split, "name": stem})
    return parsed


def _top_two_folders(name: str, root: str) -> tuple[str, str]:
    """Return the first two folders of a path below `root`, each empty if there is none."""
    below_root = posixpath.dirname(name).removeprefix(root).strip("/")
    upper, _, rest = below_root.partition("/")
    lower, _, _ = rest.partition("/")
    return upper, lower


def _name_several_splits(folders: Iterable[str]) -> bool:
    splits = {_split_named_by(folder) for folder in set(folders)}
    return len(splits - {""}) > 1


def _split_named_by(folder: str) -> str:
    """Return the split of a folder such as Train, training_set or seg_test, or else nothing."""
    words = set(re.split(r"[\W_]+", folder.lower())) - _WORDS_BESIDE_A_SPLIT
    if len(words) != 1:
        return ""
    return SPLITS.get(words.pop(), "")


def find_masks(
    parsed: Mapping[str, tuple[str, dict[str, str]]], names: list[str], template: str
) -> dict[str, str]:
    """Return the mask of each picture that has one among `names`, in any letter case.

    `parsed` holds each picture's root and groups, as a `ParsedName` does. The groups fill in the
    `template`, which starts at the root or in any folder above that.
    """
    by_folded_name = {name.casefold(): name for name in names}
    masks = {}
    for name, (root, groups) in parsed.items():
        relative_path = template.format(**groups)
        folders = root.split("/")
        for depth in range(len(folders), -1, -1):
            path = posixpath.normpath(posixpath.join(*folders[:depth], relative_path))
            mask = by_folded_name.get(path.casefold())
            if mask is not None and mask != name:
                masks[name] = mask
                break
    return masks
