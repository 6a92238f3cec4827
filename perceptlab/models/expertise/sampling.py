"""Draw classes and images from a data set, and split them into training and test."""

from collections import defaultdict
from pathlib import PurePosixPath

from perceptlab.base import limits
from perceptlab.base.errors import InputError, some
from perceptlab.base.streams import key
from perceptlab.models.expertise.settings import Sample

Entries = list[dict[str, str]]


def _classes(entries: Entries) -> tuple[dict[str, list[int]], bool]:
    """Each class's usable entries, and whether the set brings its own split."""
    classes, own_split = defaultdict(list), any(entry["split"] for entry in entries)
    for i, entry in enumerate(entries):
        if own_split or not entry["copy_of"]:
            classes[entry["label"]].append(i)
    return classes, own_split


def short_classes(entries: Entries, sample: Sample) -> dict[str, str]:
    """The classes that cannot be drawn, each with what it has."""
    classes, own_split = _classes(entries)
    if own_split:
        lacking = {
            label: {"train", "test"} - {entries[i]["split"] for i in own}
            for label, own in classes.items()
        }
        return {
            label: f"no {' or '.join(sorted(own))} images" for label, own in lacking.items() if own
        }
    needed = 2 if sample.images == "all" else sample.images
    return {label: f"{len(own)} of {needed}" for label, own in classes.items() if len(own) < needed}


def assign_roles(entries: Entries, sample: Sample, seed: int, name: str) -> list[str]:
    """Roles are train, test, spare (of a drawn class), novel (of another), short and copy."""
    (classes, own_split), short = _classes(entries), short_classes(entries, sample)
    usable = [label for label in classes if label not in short]
    wanted = len(usable) if own_split or sample.classes == "all" else sample.classes
    if short and len(usable) < 2:
        raise InputError(
            f"The data set '{name}' has under 2 classes with enough images: "
            f"{some(f'{label} has {why}' for label, why in short.items())}. Copies do not count. "
            "Add images, or set expertise.sample.images to a smaller number or to `all`."
        )
    if not 2 <= min(wanted, len(usable)) <= limits.CLASSES:
        raise InputError(
            f"The data set '{name}' has {len(usable):,} classes. A network learns 2 to "
            f"{limits.CLASSES:,}: change the set, or expertise.sample.classes."
        )
    if own_split:
        return [
            "short" if entry["label"] in short else entry["split"] or "spare" for entry in entries
        ]

    # Ranking by name means that editing a picture, or adding one, barely moves the others.
    def rank(*names: str) -> int:
        return key(seed, "sample", sample.draw, *(part.casefold() for part in names))

    roles = ["copy" if entry["copy_of"] else "short" for entry in entries]
    for place, label in enumerate(sorted(usable, key=rank)):
        members = classes[label]
        count = len(members) if sample.images == "all" else sample.images
        tested = min(max(round(count * sample.test_share), 1), count - 1)
        members.sort(key=lambda i: rank(label, PurePosixPath(entries[i]["name"]).stem))
        for turn, i in enumerate(members):
            role = "test" if turn < tested else "train" if turn < count else "spare"
            roles[i] = role if place < wanted else "novel"
    return roles
