"""Test trained networks, fresh or saved, on images that they never met."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptlab.base.compiled.cache import kernel
from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.network import Networks
from perceptlab.models.expertise.subjects import with_category
from perceptlab.models.expertise.training import Snapshot

Scores = dict[str, NDArray[Any]]
# Scores each network of a batch that has learnt the faces and one object category.
Test = Callable[[Networks, Category, Category], Scores]


@kernel
def _mark_beaten(
    outputs: NDArray[Any], labels: NDArray[Any], own: NDArray[Any], beaten: NDArray[Any]
) -> None:
    # NumPy's argmax is slow on such short rows, and a population is tested after every epoch.
    for network in range(len(outputs)):
        for image in range(len(labels)):
            own[image] = outputs[network, labels[image], image]
        for k in range(outputs.shape[1]):
            for image in range(len(labels)):
                other, first = outputs[network, k, image], k >= labels[image]
                wins = (other < own[image]) | ((other == own[image]) & first)
                beaten[network, image] |= not wins


def accuracy(outputs: NDArray[Any], labels: NDArray[Any]) -> NDArray[Any]:
    """For each network, the share of images whose largest output is the right one."""
    by_network = np.ascontiguousarray(outputs.transpose(1, 2, 0))
    beaten = np.zeros((len(by_network), len(labels)), np.int32)
    _mark_beaten(by_network, labels.astype(np.int32), np.empty(len(labels), outputs.dtype), beaten)
    return np.asarray((len(labels) - beaten.sum(axis=1)) / len(labels))


def classify(networks: Networks, faces: Category, objects: Category) -> Scores:
    (face_inputs, face_labels), (inputs, labels) = faces.part("test"), objects.part("test")
    outputs, first = networks.respond(inputs).outputs, len(faces.classes)
    return {
        "face_accuracy": accuracy(networks.respond(face_inputs).outputs, face_labels),
        "object_all_outputs": accuracy(outputs, labels + first),
        "object_within_category": accuracy(outputs[:, :, first:], labels),
    }


def score_subjects(
    snapshots: Iterable[Snapshot],
    faces: Category,
    objects: Sequence[Category],
    test: Test = classify,
) -> Iterator[dict[str, Any]]:
    """One row for each subject and each snapshot on objects."""
    named, (inputs, labels) = {category.name: category for category in objects}, faces.part("test")
    for subjects, batch in groupby(snapshots, lambda snapshot: snapshot.subjects):
        before: Scores = {}
        tested = []
        for _, phase, name, epochs, networks in batch:
            if phase == "faces":
                right = accuracy(networks.respond(inputs).outputs, labels)
                before = {"face_epochs": epochs, "face_before": right}
            else:
                tested.append(
                    (name, {"epochs": epochs} | before | test(networks, faces, named[name]))
                )
        for n, subject in enumerate(subjects):
            for name, columns in tested:
                if own := with_category(subject, name):
                    values = {column: scores[n].item() for column, scores in columns.items()}
                    yield {**own, "category": name, **values}
