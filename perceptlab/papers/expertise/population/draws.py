"""The categories that each of the population's draws makes of the data sets."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from perceptlab.base.streams import Identity, stream
from perceptlab.models.expertise import saved
from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.held_out import tested_on_headline
from perceptlab.models.expertise.settings import Scaling
from perceptlab.models.expertise.sources import Split, Vectors
from perceptlab.models.expertise.training import Snapshot
from perceptlab.papers.expertise.population import splits
from perceptlab.papers.expertise.population.settings import Control

# Each data set with its split in one draw, by name. The faces come first.
SplitSets = dict[str, tuple[Vectors, Split]]


def controlled(category: Category, control: Control, identity: Identity) -> Category:
    """The category with nothing left to learn or, with no `control`, as it is.

    `identity` should differ between draws: fixed noise would give them all the same luck.
    """
    random = stream(*identity, category.name)
    if control == "noise":
        return replace(category, inputs=random.normal(size=category.inputs.shape))
    if control == "shuffled_labels":
        labels = category.labels.copy()
        is_trained = category.roles == "train"
        labels[is_trained] = random.permutation(labels[is_trained])
        return replace(category, labels=labels)
    return category


@dataclass
class DrawnSets:
    """The data sets, faces first, and the file of their splits in every draw.

    Each of `test_sets` gives the test images of the data set with its name.
    """

    splits_file: Path
    sets: Sequence[Vectors]
    scaling: Scaling
    control: Control
    seed: int
    test_sets: Sequence[Vectors] = ()

    def __post_init__(self) -> None:
        self.own_split = [dataset.has_own_split for dataset in self.sets]

    def categories(self, wanted: Collection[int]) -> Iterator[tuple[int, list[Category]]]:
        """Each wanted draw, with its training and test images of each data set."""
        for draw, draw_splits in splits.load(self.splits_file, wanted):
            identity = (self.seed, "control", draw)
            categories = []
            for dataset, split in zip(self.sets, draw_splits, strict=True):
                category = self._category(dataset, split)
                categories.append(controlled(category, self.control, identity))
            yield draw, categories

    def with_networks(self, path: Path) -> Iterator[tuple[int, SplitSets, Iterator[Snapshot]]]:
        """Each draw among the networks saved at `path`, with its splits and its snapshots."""
        by_draw = groupby(saved.load(path), key=lambda snapshot: snapshot.subjects[0]["draw"])
        for draw, snapshots in by_draw:
            _, draw_splits = next(splits.load(self.splits_file, [draw]))
            split_sets = {
                dataset.name: (dataset, split)
                for dataset, split in zip(self.sets, draw_splits, strict=True)
            }
            yield draw, split_sets, snapshots

    def _category(self, dataset: Vectors, split: Split) -> Category:
        test_sets = {test_set.name: test_set for test_set in self.test_sets}
        if dataset.name in test_sets:
            return tested_on_headline(dataset, split, test_sets[dataset.name], self.scaling)
        return dataset.category(split, self.scaling, whole=False)
