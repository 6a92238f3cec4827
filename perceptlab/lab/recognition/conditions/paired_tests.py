"""The test that a condition calls for, paired with the same test on untouched images."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptlab.base.streams import Identity, stream
from perceptlab.lab.recognition.conditions.tasks import AGAINST_TRAINED, AGAINST_UNTRAINED, NAMING
from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.held_out import tested_on
from perceptlab.models.expertise.network import Networks
from perceptlab.models.expertise.scoring import accuracy
from perceptlab.models.expertise.settings import Scaling
from perceptlab.models.expertise.sources import Split, Vectors
from perceptlab.papers.expertise.groups import SCORINGS
from perceptlab.papers.expertise.memory import exemplars
from perceptlab.papers.expertise.memory.settings import Memory

_FOILS = 2  # The classes that a memory test needs besides its targets.


class Outcome(NamedTuple):
    """How a batch of networks did on a test. Each array has a share of the trials per network."""

    right: NDArray[np.float64]
    possible: NDArray[np.float64]  # those on which it picked among the right category's options
    trials: int
    options: int


# From networks and the place of the category's first output, to the outcome under each scoring.
Test = Callable[[Networks, int], dict[str, Outcome]]


class PairedTest(NamedTuple):
    description: str
    changed: Test
    original: Test


def design_paired_test(
    original: Vectors,
    split: Split,
    changed: Vectors,
    scaling: Scaling,
    memory: Memory,
    identity: Identity,
) -> PairedTest | None:
    """New classes take a memory test, and trained ones are named.

    Returns None if this split leaves the condition no picture.
    """
    if _labels(changed).isdisjoint(_labels(original)):
        return _pair_memory_tests(original, split, changed, scaling, memory, identity)
    return _pair_naming_tests(original, split, changed, scaling)


def _labels(dataset: Vectors) -> set[str]:
    return {entry["label"] for entry in dataset.entries}


def _pair_memory_tests(
    original: Vectors,
    split: Split,
    changed: Vectors,
    scaling: Scaling,
    memory: Memory,
    identity: Identity,
) -> PairedTest:
    # As many targets on both sides, since more are harder to hold.
    targets = min(memory.targets, len(_labels(changed)) - _FOILS)
    settings = memory.model_copy(update={"classes": "novel", "targets": max(targets, 1)})

    strangers = changed.select(np.arange(len(changed.entries)), "test", split.projection, scaling)
    untouched = original.category(split, scaling)
    untouched_design = exemplars.design_test(untouched, settings, stream(*identity))
    strangers_design = exemplars.design_test(strangers, settings, stream(*identity))

    return PairedTest(
        description=AGAINST_UNTRAINED if untouched_design.novel else AGAINST_TRAINED,
        changed=_memory_test(strangers, strangers_design),
        original=_memory_test(untouched, untouched_design),
    )


def _memory_test(category: Category, design: exemplars.Design) -> Test:
    """The test reads only the hidden layer, so all scorings have the same outcome."""
    materials = exemplars.materials(category, design, None)
    trials, options = design.probes.shape

    def test(networks: Networks, first_output: int) -> dict[str, Outcome]:
        right = exemplars.take_test(networks, name="score", **materials)["score"]
        return dict.fromkeys(SCORINGS, Outcome(right, np.ones(len(right)), trials, options))

    return test


def _pair_naming_tests(
    original: Vectors, split: Split, changed: Vectors, scaling: Scaling
) -> PairedTest | None:
    under_condition = tested_on(original, split, changed, scaling)
    tested_labels = under_condition.labels[under_condition.roles == "test"]
    if len(tested_labels) == 0:
        return None

    # The same classes on both sides, since classes differ in difficulty.
    untouched = original.category(split, scaling, whole=False)
    left_out = (untouched.roles == "test") & ~np.isin(untouched.labels, tested_labels)
    untouched = replace(untouched, roles=np.where(left_out, "spare", untouched.roles))

    description = NAMING
    unlinked = sum(entry.get("original") == "" for entry in changed.entries)
    if unlinked:
        noun = "photograph" if unlinked == 1 else "photographs"
        description += f", with {unlinked:,} new {noun}"
    return PairedTest(
        description,
        changed=partial(_name_images, under_condition),
        original=partial(_name_images, untouched),
    )


def _name_images(category: Category, networks: Networks, first_output: int) -> dict[str, Outcome]:
    inputs, labels = category.part("test")
    trials = len(labels)
    options = len(category.classes)
    outputs = networks.respond(inputs).outputs
    category_outputs = outputs[:, :, first_output : first_output + options]

    among_all = accuracy(outputs, labels + first_output)
    within_category = accuracy(category_outputs, labels)
    # Young networks take most objects for faces, which is far worse than a blind guess.
    possible = (category_outputs.max(axis=2) == outputs.max(axis=2)).mean(axis=0)
    return {
        "all_outputs": Outcome(among_all, possible, trials, options),
        "within_category": Outcome(within_category, np.ones(len(networks)), trials, options),
    }
