"""A memory test like the CFMT and the VET, taken by an exemplar memory on the hidden layer."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypedDict

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from perceptlab.base.errors import InputError
from perceptlab.base.streams import stream
from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.choosing import remember
from perceptlab.models.expertise.network import Networks
from perceptlab.models.expertise.scoring import Scores, Test
from perceptlab.papers.expertise.memory.settings import Memory

_FOILS = 2  # in each trial, beside the target
_CHOICES = 1 + _FOILS
CHANCE = 1 / _CHOICES

_HALVES = 2
# The trials of the whole test and of each half, by the suffix of the score's name.
_PARTS = {"": slice(None), "_half_1": slice(0, None, 2), "_half_2": slice(1, None, 2)}

Indices = NDArray[np.intp]


class Design(NamedTuple):
    """Images by their row in the category. Even trials form one half, odd trials the other."""

    studied: Indices
    probes: Indices  # trial x (target, foil, foil)
    novel: bool  # whether the networks never trained on these classes

    @property
    def noisy(self) -> slice:
        """The last third of the trials."""
        return slice(len(self.probes) - len(self.probes) // 3, None)


class Materials(TypedDict):
    """The inputs that a network studies and is probed with."""

    studied: NDArray[np.floating]  # image x feature
    probes: NDArray[np.floating]  # trial x (target, foil, foil) x feature


def design_test(category: Category, settings: Memory, random: Generator) -> Design:
    """Draw a test from images that no network has trained on. The halves share no probe."""
    novel_classes = set(category.labels[category.roles == "novel"])
    novel = settings.classes == "novel" and len(novel_classes) >= settings.targets + _FOILS
    classes = _shuffled_classes(category, ["novel"] if novel else ["test", "spare"], random)

    study_count = settings.study_images
    target_count = min(settings.targets, len(classes) - _FOILS)
    fewest_images = study_count + _HALVES
    if target_count < 1 or min(len(images) for images in classes) < fewest_images:
        raise InputError(
            f"The memory test needs {_CHOICES} classes of '{category.name}', and {fewest_images} "
            "images of each that the networks do not train on. Add some, raise "
            "expertise.sample.test_share, or lower expertise.memory.study_images."
        )
    target_classes = classes[:target_count]
    foil_classes = classes[target_count:]

    halves = []
    for half in range(_HALVES):
        targets = np.concatenate([images[study_count:][half::_HALVES] for images in target_classes])
        foils = np.concatenate([images[half::_HALVES] for images in foil_classes])
        halves.append(_draw_trials(targets, foils, settings.trials // _HALVES, random))
    # The halves take turns, for as long as the shorter lasts.
    probes = np.array(list(zip(*halves, strict=False))).reshape(-1, _CHOICES)
    studied = np.concatenate([images[:study_count] for images in target_classes])
    return Design(studied, probes, novel)


def _shuffled_classes(category: Category, roles: Sequence[str], random: Generator) -> list[Indices]:
    """Each class's images that have one of these roles, all in random order and with no copies."""
    _, first_copies = np.unique(category.fingerprints, return_index=True)
    is_first_copy = np.isin(np.arange(len(category.roles)), first_copies)
    usable = np.isin(category.roles, roles) & is_first_copy

    classes = []
    for label in random.permutation(np.unique(category.labels[usable])):
        images = np.flatnonzero(usable & (category.labels == label))
        classes.append(random.permutation(images))
    return classes


def _draw_trials(
    targets: Indices, foils: Indices, most: int, random: Generator
) -> list[tuple[int, ...]]:
    """Up to `most` different trials, in which the target images take turns."""
    targets = random.permutation(targets)
    count = min(most, len(targets) * math.comb(len(foils), _FOILS))
    trials: list[tuple[int, ...]] = []
    while len(trials) < count:
        target = targets[len(trials) % len(targets)]
        trial_foils = sorted(random.choice(foils, _FOILS, replace=False))
        trial = (target, *trial_foils)
        if trial not in trials:
            trials.append(trial)
    return trials


def design_cohort_test(category: Category, settings: Memory, seed: int) -> Design:
    """The test of this category that Experiment 1's cohort takes."""
    return design_test(category, settings, stream(seed, "memory", category.name))


def describe(name: str, design: Design, settings: Memory, has_noise: bool) -> dict[str, str | int]:
    """A table row that says how large the test of the category `name` is."""
    return {
        "category": name,
        "classes": "novel" if design.novel else "trained",
        "targets": len(design.studied) // settings.study_images,
        "trials": len(design.probes),
        "noisy_trials": len(design.probes[design.noisy]) if has_noise else 0,
        "probe_images": len(np.unique(design.probes)),
    }


def materials(
    category: Category, design: Design, noisy_inputs: NDArray[np.floating] | None
) -> Materials:
    """The design's inputs. `noisy_inputs` has those of each of the category's images in noise."""
    probes = category.inputs[design.probes]
    if noisy_inputs is not None:
        probes[design.noisy] = noisy_inputs[design.probes[design.noisy]]
    return Materials(studied=category.inputs[design.studied], probes=probes)


def save_materials(path: Path, test: Materials) -> None:
    np.savez(path, allow_pickle=False, studied=test["studied"], probes=test["probes"])


def load_materials(path: Path) -> Materials:
    with np.load(path) as stored:
        return Materials(studied=stored["studied"], probes=stored["probes"])


def take_test(
    networks: Networks, studied: NDArray[np.floating], probes: NDArray[np.floating], name: str
) -> Scores:
    """Each network's score on the whole test and on each half, from the images' inputs."""
    trial_count, _, feature_count = probes.shape
    studied_codes = networks.respond(studied).hidden
    probe_codes = networks.respond(probes.reshape(-1, feature_count)).hidden
    probe_codes = probe_codes.reshape(trial_count, _CHOICES, -1)

    credits = []
    for network in range(len(networks)):
        units = networks.units(network)
        credits.append(remember(studied_codes[:, units], probe_codes[:, :, units]).correct)

    scores = {}
    for suffix, trials in _PARTS.items():
        scores[name + suffix] = np.array([credit[trials].mean() for credit in credits])
    return scores


def memory_test(tests: Mapping[str, Materials]) -> Test:
    """The test of a trained copy, from each category's materials."""

    def test(networks: Networks, faces: Category, objects: Category) -> Scores:
        face_scores = take_test(networks, name="face_memory", **tests[faces.name])
        object_scores = take_test(networks, name="object_memory", **tests[objects.name])
        return face_scores | object_scores

    return test
