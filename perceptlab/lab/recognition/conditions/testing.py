"""Score trained networks under each condition, beside the same test on untouched images."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptlab.base.streams import Identity, stream
from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.held_out import tested_on
from perceptlab.models.expertise.network import Networks
from perceptlab.models.expertise.settings import Scaling
from perceptlab.models.expertise.sources import Split, Vectors
from perceptlab.models.expertise.testing import accuracy
from perceptlab.models.expertise.training import Snapshot
from perceptlab.papers.expertise.groups import SCORINGS
from perceptlab.papers.expertise.memory import exemplars
from perceptlab.papers.expertise.memory.settings import Memory


class Outcome(NamedTuple):
    right: NDArray[Any]  # each network's share of the trials
    possible: NDArray[Any]  # the share on which it picked among the right category's options
    trials: int
    options: int


# Gives each scoring's outcome on one category, whose outputs start at the given place.
Probe = Callable[[Networks, int], dict[str, Outcome]]


class Pair(NamedTuple):
    test: str
    changed: Probe
    original: Probe


def _naming(category: Category, networks: Networks, first: int) -> dict[str, Outcome]:
    (inputs, labels), count = category.part("test"), len(category.classes)
    outputs = networks.respond(inputs).outputs
    among_all = accuracy(outputs, labels + first)
    among_own = accuracy(own := outputs[:, :, first : first + count], labels)
    # Young networks take most objects for faces, which is far worse than a blind guess.
    possible = (own.max(axis=2) == outputs.max(axis=2)).mean(axis=0)
    return {
        "all_outputs": Outcome(among_all, possible, len(labels), count),
        "within_category": Outcome(among_own, np.ones(len(networks)), len(labels), count),
    }


def _remembering(category: Category, settings: Memory, who: Identity) -> tuple[Probe, bool]:
    """The test, and whether its classes are ones that were never trained on."""
    design = exemplars.design_test(category, settings, stream(*who))
    shown = exemplars.materials(category, design, None)

    def probe(networks: Networks, first: int) -> dict[str, Outcome]:
        right = exemplars.take_test(networks, name="score", **shown)["score"]
        return dict.fromkeys(SCORINGS, Outcome(right, np.ones(len(right)), *design.probes.shape))

    return probe, design.novel


def pair(
    plain: Vectors, split: Split, changed: Vectors, scaling: Scaling, memory: Memory, who: Identity
) -> Pair | None:
    """New identities take the memory test. None if this draw leaves the condition no picture."""
    if (new := {own["label"] for own in changed.entries}).isdisjoint(
        own["label"] for own in plain.entries
    ):
        # As many targets on both sides, since more are harder to hold.
        settings = memory.model_copy(
            update={"classes": "novel", "targets": max(min(memory.targets, len(new) - 2), 1)}
        )
        strangers = changed.rows(np.arange(len(changed.entries)), "test", split.projection, scaling)
        original, novel = _remembering(plain.category(split, scaling), settings, who)
        test = f"memory, against {'untrained' if novel else 'trained'} classes"
        return Pair(test, _remembering(strangers, settings, who)[0], original)
    probed = tested_on(plain, split, changed, scaling)
    if not len(shown := probed.labels[probed.roles == "test"]):
        return None
    # The same classes on both sides, since classes differ in difficulty.
    known = plain.category(split, scaling, whole=False)
    left_out = (known.roles == "test") & ~np.isin(known.labels, shown)
    known = replace(known, roles=np.where(left_out, "spare", known.roles))
    unlinked = sum(own.get("original") == "" for own in changed.entries)
    test = "naming" + f", with {unlinked} pictures taken for new photographs" * bool(unlinked)
    return Pair(test, partial(_naming, probed), partial(_naming, known))


def tallies(
    snapshots: Iterable[Snapshot], pairs: Mapping[tuple[str, str], Pair], faces: Category
) -> Iterator[dict[str, Any]]:
    """Right answers by hidden units. `pairs` go by data set and condition.

    They are counted in sixths, since ties share their credit, and whole numbers add up to the same
    however the networks were batched.
    """
    for subjects, _, learnt, epochs, networks in snapshots:
        sizes, size = np.unique(np.diff(networks.first_unit), return_inverse=True)
        firsts = {faces.name: 0, learnt: len(faces.classes)}
        for (name, condition), own in pairs.items():
            if name not in firsts:
                continue
            sides = own.changed(networks, firsts[name]), own.original(networks, firsts[name])
            where = {"draw": subjects[0]["draw"], "epochs": epochs[0].item(), "learnt": learnt}
            where |= {"category": name, "condition": condition, "test": own.test}
            for scoring in SCORINGS:
                changed, original = (side[scoring] for side in sides)
                for k, hidden in enumerate(sizes.tolist()):
                    row = where | {"scoring": scoring, "hidden": hidden, "options": changed.options}
                    for prefix, (right, possible, trials, _) in (
                        ("", changed),
                        ("original_", original),
                    ):
                        row[f"{prefix}right"] = round(right[size == k].sum() * trials * 6)
                        row[f"{prefix}possible"] = round(possible[size == k].sum() * trials * 6)
                        row[f"{prefix}asked"] = int((size == k).sum()) * trials * 6
                    yield row
