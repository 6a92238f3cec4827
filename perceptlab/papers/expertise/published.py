"""The values that Wang, Gauthier & Cottrell (2014) report."""

from collections.abc import Mapping

SUBJECTS = {"moderation": 256, "single_category": 800}
# R² in the least and the most experienced group. We do not have the groups between.
MODEL_R2 = 0.057, 0.698
PEOPLE_R2 = 0.0000062, 0.59
# Mean distances among cars, after 5 and after 200 epochs on them.
BETWEEN_CLASSES = 6.405, 8.448
WITHIN_CLASSES = 8.496, 2.849
DISTANCE_EPOCHS = [5, 200]

StandIns = Mapping[str, str | None]  # Which of the paper's sets each of ours stands for.


def has_all_sets(stand_ins: StandIns) -> bool:
    """Experiment 1's values are for faces, and the mean of these three categories."""
    faces, *objects = stand_ins.values()
    return faces == "faces" and sorted(map(str, objects)) == ["butterflies", "cars", "leaves"]


def single_category_r2(stands_for: str | None, epochs: int) -> float | None:
    """R² in Experiment 2, which we have for two categories at the most epochs."""
    return {("cars", 60): 0.683, ("butterflies", 60): 0.307}.get((stands_for or "", epochs))


def has_end_groups(edges: list[float]) -> bool:
    """Whether the least and the most experienced group are cut where the published ones are."""
    return (edges[0], edges[-1]) == (-1.5, 2)
