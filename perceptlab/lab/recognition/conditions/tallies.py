"""Count the trials that the population's saved networks get right under each condition."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from perceptlab.lab.recognition.conditions.battery import Battery, design_battery
from perceptlab.lab.recognition.conditions.paired_tests import Outcome
from perceptlab.models.expertise.settings import Scaling
from perceptlab.models.expertise.sources import Split, Vectors
from perceptlab.models.expertise.training import Snapshot
from perceptlab.papers.expertise.groups import SCORINGS
from perceptlab.papers.expertise.memory.settings import Memory

# A draw's number, each data set with its split by name, and the networks that were trained on it.
TrainedDraw = tuple[int, Mapping[str, tuple[Vectors, Split]], Iterable[Snapshot]]

# Trials are counted in sixths, since two or three tied options share the credit, and whole numbers
# add up to the same however the networks were batched.
_PARTS_PER_TRIAL = 6


def tally_conditions(
    draws: Iterable[TrainedDraw],
    originals: Sequence[Vectors],
    changed: Mapping[tuple[str, str], Vectors],
    scaling: Scaling,
    memory: Memory,
    seed: int,
) -> Iterator[dict[str, object]]:
    """A row for each snapshot, data set, condition, scoring and number of hidden units.

    `originals` has the faces first, and `changed` goes by data set and condition. The original
    images are tallied as one more condition.
    """
    faces = originals[0].name
    for draw, splits, snapshots in draws:
        identity = (seed, "conditions", draw)
        battery = design_battery(faces, splits, changed, scaling, memory, identity)
        for snapshot in snapshots:
            yield from _tally_snapshot(draw, snapshot, battery)


def _tally_snapshot(draw: int, snapshot: Snapshot, battery: Battery) -> Iterator[dict[str, object]]:
    hidden_units = np.diff(snapshot.networks.first_unit)
    sizes = np.unique(hidden_units).tolist()

    for category, condition in battery.pairs_for(snapshot):
        if (category, condition) not in battery.tests:
            continue
        test, changed, original = battery.take(snapshot, category, condition)
        for scoring in SCORINGS:
            for size in sizes:
                has_size = hidden_units == size
                yield {
                    "draw": draw,
                    "epochs": snapshot.epochs[0].item(),
                    "learnt": snapshot.category,
                    "category": category,
                    "condition": condition,
                    "test": test,
                    "scoring": scoring,
                    "hidden": size,
                    "options": changed[scoring].options,
                    **_counts(changed[scoring], has_size),
                    **_counts(original[scoring], has_size, prefix="original_"),
                }


def _counts(outcome: Outcome, included: NDArray[np.bool_], prefix: str = "") -> dict[str, int]:
    """The sums over the `included` networks, in sixths of a trial."""
    right = outcome.right[included].sum() * outcome.trials
    possible = outcome.possible[included].sum() * outcome.trials
    asked = int(included.sum()) * outcome.trials
    return {
        f"{prefix}right": round(right * _PARTS_PER_TRIAL),
        f"{prefix}possible": round(possible * _PARTS_PER_TRIAL),
        f"{prefix}asked": asked * _PARTS_PER_TRIAL,
    }
