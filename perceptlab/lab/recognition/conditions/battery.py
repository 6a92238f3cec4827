"""All the tests of one draw: each data set as it is, and under each of its conditions."""

from collections.abc import Mapping
from typing import NamedTuple

from perceptlab.base.streams import Identity
from perceptlab.io.datasets.settings import ORIGINAL
from perceptlab.lab.recognition.conditions.paired_tests import (
    Outcome,
    PairedTest,
    design_paired_test,
)
from perceptlab.models.expertise.settings import Scaling
from perceptlab.models.expertise.sources import Split, Vectors
from perceptlab.models.expertise.training import Snapshot
from perceptlab.papers.expertise.memory.settings import Memory

Pair = tuple[str, str]  # a data set and a condition


class Result(NamedTuple):
    """How a batch of networks did under a condition and on its baseline, under each scoring."""

    test: str
    changed: dict[str, Outcome]
    original: dict[str, Outcome]


class Battery(NamedTuple):
    faces: str
    face_outputs: int
    pairs: list[Pair]
    tests: dict[Pair, PairedTest]  # It lacks the pairs that this draw leaves no picture.

    def pairs_for(self, snapshot: Snapshot) -> list[Pair]:
        """Networks take the tests of the faces, and of the one object category that they learnt."""
        known = (self.faces, snapshot.category)
        return [(category, condition) for category, condition in self.pairs if category in known]

    def take(self, snapshot: Snapshot, category: str, condition: str) -> Result:
        test = self.tests[category, condition]
        first_output = 0 if category == self.faces else self.face_outputs
        return Result(
            test.description,
            changed=test.changed(snapshot.networks, first_output),
            original=test.original(snapshot.networks, first_output),
        )


def design_battery(
    faces: str,
    splits: Mapping[str, tuple[Vectors, Split]],
    changed: Mapping[Pair, Vectors],
    scaling: Scaling,
    memory: Memory,
    identity: Identity,
) -> Battery:
    """`splits` has each data set with its split. The original images are one more condition."""
    versions = {}
    for name, (original, _) in splits.items():
        versions[name, ORIGINAL] = original
        versions |= {pair: version for pair, version in changed.items() if pair[0] == name}

    tests = {}
    for (name, condition), version in versions.items():
        original, split = splits[name]
        test = design_paired_test(original, split, version, scaling, memory, (*identity, name))
        if test is not None:
            tests[name, condition] = test

    face_vectors, face_split = splits[faces]
    face_classes = face_vectors.category(face_split, scaling, whole=False).classes
    return Battery(faces, len(face_classes), list(versions), tests)
