"""The population's draws of classes and splits, and the categories that each gives."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from perceptlab.base.streams import Identity, stream
from perceptlab.io import arrays
from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.held_out import as_headline
from perceptlab.models.expertise.projection import Projection
from perceptlab.models.expertise.settings import Scaling
from perceptlab.models.expertise.sources import Split, Vectors
from perceptlab.papers.expertise.population.settings import Control


def save(path: Path, draws: Iterable[Sequence[Split]]) -> None:
    groups = (
        (draw, {"roles": roles, **(projection._asdict() if projection else {})})
        for draw, splits in enumerate(draws)
        for roles, projection in splits
    )
    arrays.save(path, groups)


def load(path: Path, wanted: Collection[int]) -> Iterator[tuple[int, list[Split]]]:
    """Each wanted draw, with its split of each data set."""
    for draw, groups in groupby(arrays.load(path, wanted.__contains__), lambda group: group[0]):
        stored = (own for _, own in groups)
        yield draw, [Split(own.pop("roles"), Projection(**own) if own else None) for own in stored]


def controlled(category: Category, control: Control, who: Identity) -> Category:
    """The category with nothing left to learn. Fixed noise would give every draw the same luck."""
    random = stream(*who, category.name)
    if control == "noise":
        return replace(category, inputs=random.normal(size=category.inputs.shape))
    if control == "shuffled_labels":
        labels, trained = category.labels.copy(), category.roles == "train"
        labels[trained] = random.permutation(labels[trained])
        return replace(category, labels=labels)
    return category


def categories(
    path: Path,
    sets: Sequence[Vectors],
    wanted: Collection[int],
    scaling: Scaling,
    control: Control,
    seed: int,
    tested: Sequence[Vectors] = (),
) -> Iterator[tuple[int, list[Category]]]:
    """Each wanted draw, with its training and test images of each data set.

    Those among `tested` give the test images of the data set with their name.
    """
    changed = {own.name: own for own in tested}
    for draw, splits in load(path, wanted):
        drawn = (
            as_headline(own, split, changed[own.name], scaling)
            if own.name in changed
            else own.category(split, scaling, whole=False)
            for own, split in zip(sets, splits, strict=True)
        )
        yield draw, [controlled(category, control, (seed, "control", draw)) for category in drawn]
