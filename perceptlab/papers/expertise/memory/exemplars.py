"""A memory test like the CFMT and the VET, taken by an exemplar memory on the hidden layer."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from perceptlab.base.errors import InputError
from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.network import Networks
from perceptlab.models.expertise.testing import Scores, Test
from perceptlab.papers.expertise.memory.settings import Memory

CHANCE = 1 / 3
Indices = NDArray[np.intp]


class Design(NamedTuple):
    """Images by their row in the category. Even trials form one half, odd trials the other."""

    studied: Indices
    probes: Indices  # trial x (target, foil, foil)
    novel: bool

    @property
    def noisy(self) -> slice:
        """The last third of the trials."""
        return slice(len(self.probes) - len(self.probes) // 3, None)


def design_test(category: Category, settings: Memory, random: Generator) -> Design:
    """Draw a test from images that no network has trained on. The halves share no probe."""
    spare_classes = len(set(category.labels[category.roles == "novel"]))
    novel = settings.classes == "novel" and spare_classes >= settings.targets + 2
    usable = np.isin(category.roles, ["novel"] if novel else ["test", "spare"])
    usable[
        np.setdiff1d(np.arange(len(usable)), np.unique(category.fingerprints, return_index=True)[1])
    ] = False
    labels = random.permutation(np.unique(category.labels[usable]))
    images = [random.permutation(np.flatnonzero(usable & (category.labels == k))) for k in labels]

    study, count = settings.study_images, min(settings.targets, len(labels) - 2)
    if count < 1 or min(map(len, images)) < study + 2:
        raise InputError(
            f"The memory test needs 3 classes of '{category.name}', and {study + 2} images of each "
            "that the networks do not train on. Add some, raise expertise.sample.test_share, or "
            "lower expertise.memory.study_images."
        )
    halves = []
    for half in (0, 1):
        targets = random.permutation(
            np.concatenate([own[study + half :: 2] for own in images[:count]])
        )
        foils = np.concatenate([own[half::2] for own in images[count:]])
        wanted = min(settings.trials // 2, len(targets) * math.comb(len(foils), 2))
        trials: list[tuple[int, ...]] = []
        while len(trials) < wanted:
            trial = (
                targets[len(trials) % len(targets)],
                *sorted(random.choice(foils, 2, replace=False)),
            )
            if trial not in trials:
                trials.append(trial)
        halves.append(trials)
    probes = np.array(list(zip(*halves, strict=False))).reshape(-1, 3)
    return Design(np.concatenate([own[:study] for own in images[:count]]), probes, novel)


def choose(studied: NDArray[Any], probes: NDArray[Any]) -> NDArray[np.float64]:
    """Each trial's credit for picking the target, from image x unit and trial x 3 x unit."""
    gaps = probes[:, :, None].astype(np.float64) - studied
    familiarity = np.exp(-np.sqrt(np.einsum("...i,...i", gaps, gaps))).sum(axis=2)
    best = familiarity == familiarity.max(axis=1, keepdims=True)
    return np.asarray(best[:, 0] / best.sum(axis=1))  # A tie shares the credit.


def take_test(networks: Networks, studied: NDArray[Any], probes: NDArray[Any], name: str) -> Scores:
    """Each network's score on the whole test and on each half, from the images' inputs."""
    stored = networks.respond(studied).hidden
    seen = networks.respond(probes.reshape(-1, probes.shape[2])).hidden.reshape(len(probes), 3, -1)
    units = map(networks.units, range(len(networks)))
    credit = [choose(stored[:, own], seen[:, :, own]) for own in units]
    parts = {"": slice(None), "_half_1": slice(0, None, 2), "_half_2": slice(1, None, 2)}
    return {
        name + tag: np.array([own[part].mean() for own in credit]) for tag, part in parts.items()
    }


def memory_test(tests: Mapping[str, Mapping[str, Any]]) -> Test:
    """The test of a trained copy, from each category's `studied` and `probes` inputs."""

    def test(networks: Networks, faces: Category, objects: Category) -> Scores:
        on_faces = take_test(networks, name="face_memory", **tests[faces.name])
        return on_faces | take_test(networks, name="object_memory", **tests[objects.name])

    return test


def materials(
    category: Category, design: Design, noisy: NDArray[Any] | None
) -> dict[str, NDArray[Any]]:
    """The inputs that a network studies and is probed with. `noisy` has each image's in noise."""
    probes, rows = category.inputs[design.probes], design.probes[design.noisy]
    if noisy is not None:
        probes[design.noisy] = noisy[rows]
    return {"studied": category.inputs[design.studied], "probes": probes}
