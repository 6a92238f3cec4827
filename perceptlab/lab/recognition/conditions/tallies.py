"""Count the trials that the population's saved networks get right under each condition."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from perceptlab.io.datasets.settings import ORIGINAL
from perceptlab.lab.recognition.conditions.paired_tests import (
    Outcome,
    PairedTest,
    design_paired_test,
)
from perceptlab.models.expertise.category import Category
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
    versions = dict(changed)
    for dataset in originals:
        versions[dataset.name, ORIGINAL] = dataset

    for draw, splits, snapshots in draws:
        tests = {}
        for (name, condition), version in versions.items():
            original, split = splits[name]
            identity = (seed, "conditions", draw, name)
            test = design_paired_test(original, split, version, scaling, memory, identity)
            if test is not None:
                tests[name, condition] = test

        face_vectors, face_split = splits[originals[0].name]
        faces = face_vectors.category(face_split, scaling, whole=False)
        for snapshot in snapshots:
            yield from _tally_snapshot(draw, snapshot, tests, faces)


def _tally_snapshot(
    draw: int, snapshot: Snapshot, tests: Mapping[tuple[str, str], PairedTest], faces: Category
) -> Iterator[dict[str, object]]:
    """Networks take the tests of the faces, and of the one object category that they learnt."""
    networks = snapshot.networks
    hidden_units = np.diff(networks.first_unit)
    sizes = np.unique(hidden_units).tolist()
    first_outputs = {faces.name: 0, snapshot.category: len(faces.classes)}

    for (category, condition), test in tests.items():
        if category not in first_outputs:
            continue
        changed = test.changed(networks, first_outputs[category])
        original = test.original(networks, first_outputs[category])
        for scoring in SCORINGS:
            for size in sizes:
                has_size = hidden_units == size
                yield {
                    "draw": draw,
                    "epochs": snapshot.epochs[0].item(),
                    "learnt": snapshot.category,
                    "category": category,
                    "condition": condition,
                    "test": test.description,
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
