"""Draw classes and images from a data set, and split them into training and test."""

from collections import defaultdict
from pathlib import PurePosixPath

from perceptlab.base import limits
from perceptlab.base.errors import InputError, list_some
from perceptlab.base.streams import key
from perceptlab.models.expertise.settings import Sample

Entries = list[dict[str, str]]


def _brings_split(entries: Entries) -> bool:
    return any(entry["split"] for entry in entries)


def _members_by_class(entries: Entries) -> dict[str, list[int]]:
    """The places of each class's usable entries. Copies count only in a set that is split."""
    keep_copies = _brings_split(entries)
    classes = defaultdict(list)
    for i, entry in enumerate(entries):
        if keep_copies or not entry["copy_of"]:
            classes[entry["label"]].append(i)
    return classes


def short_classes(entries: Entries, sample: Sample) -> dict[str, str]:
    """The classes that cannot be drawn, each with what it has."""
    classes = _members_by_class(entries)
    short = {}
    if _brings_split(entries):
        for label, members in classes.items():
            lacking = {"train", "test"} - {entries[i]["split"] for i in members}
            if lacking:
                short[label] = f"no {' or '.join(sorted(lacking))} images"
    else:
        needed = 2 if sample.images == "all" else sample.images
        for label, members in classes.items():
            if len(members) < needed:
                short[label] = f"{len(members)} of {needed}"
    return short


def _check_class_count(usable: int, wanted: int, short: dict[str, str], name: str) -> None:
    if short and usable < 2:
        shortfalls = list_some(f"{label} has {shortfall}" for label, shortfall in short.items())
        raise InputError(
            f"The data set '{name}' has under 2 classes with enough images: "
            f"{shortfalls}. Copies do not count. "
            "Add images, or set expertise.sample.images to a smaller number or to `all`."
        )
    if not 2 <= min(wanted, usable) <= limits.CLASSES:
        raise InputError(
            f"The data set '{name}' has {usable:,} classes. A network learns 2 to "
            f"{limits.CLASSES:,}: change the set, or expertise.sample.classes."
        )


def _given_role(entry: dict[str, str], short: dict[str, str]) -> str:
    """An entry's role in a set that brings its split."""
    if entry["label"] in short:
        return "short"
    return entry["split"] or "spare"


def _roles_in_drawn_class(size: int, sample: Sample) -> list[str]:
    """The roles of a class's images, in the order in which they are drawn."""
    drawn = size if sample.images == "all" else sample.images
    tested = min(max(round(drawn * sample.test_share), 1), drawn - 1)
    return ["test"] * tested + ["train"] * (drawn - tested) + ["spare"] * (size - drawn)


def assign_roles(entries: Entries, sample: Sample, seed: int, name: str) -> list[str]:
    """The role of each entry in one draw.

    A drawn class's images are `train`, `test` or `spare`. Those of a class that was not drawn are
    `novel`, and those of a class with too few are `short`. A duplicate is a `copy`.
    """
    classes = _members_by_class(entries)
    short = short_classes(entries, sample)
    usable = [label for label in classes if label not in short]
    is_split = _brings_split(entries)
    wanted = len(usable) if is_split or sample.classes == "all" else sample.classes
    _check_class_count(len(usable), wanted, short, name)
    if is_split:
        return [_given_role(entry, short) for entry in entries]

    # Ranking by name means that editing a picture, or adding one, barely moves the others.
    def rank(*names: str) -> int:
        return key(seed, "sample", sample.draw, *(part.casefold() for part in names))

    def image_rank(i: int) -> int:
        return rank(entries[i]["label"], PurePosixPath(entries[i]["name"]).stem)

    roles = ["copy" if entry["copy_of"] else "short" for entry in entries]
    usable.sort(key=rank)
    for label in usable[:wanted]:
        members = sorted(classes[label], key=image_rank)
        for i, role in zip(members, _roles_in_drawn_class(len(members), sample), strict=True):
            roles[i] = role
    for label in usable[wanted:]:
        for i in classes[label]:
            roles[i] = "novel"
    return roles
