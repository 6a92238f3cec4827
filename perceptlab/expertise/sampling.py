"""Draw classes and images from a data set, and split them into training and test."""

from collections import defaultdict
from pathlib import PurePosixPath

from perceptlab import limits
from perceptlab.errors import InputError
from perceptlab.expertise.settings import Sample
from perceptlab.streams import key


def assign_roles(entries: list[dict[str, str]], sample: Sample, seed: int, name: str) -> list[str]:
    """Each entry's role: train, test, spare (of a drawn class), novel (of another) or copy."""
    classes = defaultdict(list)
    own_split = any(entry["split"] for entry in entries)
    for i, entry in enumerate(entries):
        if own_split or not entry["copy_of"]:
            classes[entry["label"]].append(i)
    wanted = len(classes) if own_split or sample.classes == "all" else sample.classes
    if not 2 <= min(wanted, len(classes)) <= limits.CLASSES:
        raise InputError(
            f"The data set '{name}' has {len(classes):,} classes. A network learns 2 to "
            f"{limits.CLASSES:,}: change the set, or expertise.sample.classes."
        )
    if own_split:
        for label, members in classes.items():
            if {entries[i]["split"] for i in members} != {"train", "test"}:
                raise InputError(
                    f"In the data set '{name}', the class '{label}' needs some train images and "
                    "some test images, and a split for each. Correct its split."
                )
        return [entry["split"] for entry in entries]

    # Ranking by name means that editing a picture, or adding one, barely moves the others.
    def rank(*names: str) -> int:
        return key(seed, "sample", sample.draw, *(part.casefold() for part in names))

    roles = ["copy"] * len(entries)
    for place, label in enumerate(sorted(classes, key=rank)):
        members = classes[label]
        count = max(len(members), 2) if sample.images == "all" else sample.images
        if len(members) < count:
            copies = sum(entry["label"] == label for entry in entries) - len(members)
            aside = f" and {copies} copies (for pictures, see expertise.copy_tolerance)"
            raise InputError(
                f"In the data set '{name}', the class '{label}' has too few images: "
                f"{len(members)}{aside if copies else ''}, where {count} are "
                "needed. Add images, remove the class, or set expertise.sample.images to a "
                "smaller number or to `all`, which needs 2."
            )
        tested = min(max(round(count * sample.test_share), 1), count - 1)
        members.sort(key=lambda i: rank(label, PurePosixPath(entries[i]["name"]).stem))
        for turn, i in enumerate(members):
            role = "test" if turn < tested else "train" if turn < count else "spare"
            roles[i] = role if place < wanted else "novel"
    return roles
