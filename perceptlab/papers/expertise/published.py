"""The values that Wang, Gauthier & Cottrell (2014) report."""

from collections.abc import Mapping
from typing import NamedTuple


class EndGroups(NamedTuple):
    """A value for the least experienced group, and one for the most experienced."""

    least: float
    most: float


SUBJECTS = {"moderation": 256, "single_category": 800}

# Experiment 1. We do not have the groups between the two ends.
MODEL_R2 = EndGroups(least=0.057, most=0.698)
PEOPLE_R2 = EndGroups(least=0.0000062, most=0.59)
_END_EDGES = EndGroups(least=-1.5, most=2)  # in SDs from the mean experience
_OBJECT_CATEGORIES = ["butterflies", "cars", "leaves"]

# Experiment 2, by category and epochs. We have only two categories, at the most epochs.
_SINGLE_CATEGORY_R2 = {("cars", 60): 0.683, ("butterflies", 60): 0.307}

# Mean distances among cars, after each of these numbers of epochs on them.
DISTANCE_EPOCHS = [5, 200]
BETWEEN_CLASSES = 6.405, 8.448
WITHIN_CLASSES = 8.496, 2.849

# Which of the paper's sets each of ours stands for, if any. The faces come first.
StandIns = Mapping[str, str | None]


def has_all_sets(stand_ins: StandIns) -> bool:
    """Whether our sets stand for the faces and the three categories that Experiment 1 averages."""
    faces, *objects = stand_ins.values()
    return faces == "faces" and sorted(map(str, objects)) == _OBJECT_CATEGORIES


def has_end_groups(edges: list[float]) -> bool:
    """Whether the least and the most experienced group are cut where the published ones are."""
    return edges[0] == _END_EDGES.least and edges[-1] == _END_EDGES.most


def single_category_r2(stands_for: str | None, epochs: int) -> float | None:
    """Experiment 2's R² for one of the paper's sets after so many epochs, if we have it."""
    if stands_for is None:
        return None
    return _SINGLE_CATEGORY_R2.get((stands_for, epochs))
