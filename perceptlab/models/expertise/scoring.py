"""Test trained networks, fresh or saved, on images that they never met."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptlab.base.compiled.cache import kernel
from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.network import Networks
from perceptlab.models.expertise.subjects import with_category
from perceptlab.models.expertise.training import Snapshot

# By the name of a score, its value for each network of a batch.
Scores = dict[str, NDArray[np.float64]]
# Scores each network of a batch that has learnt the faces and one object category.
Test = Callable[[Networks, Category, Category], Scores]
# By the name of a table's column, its value for each network of a batch.
_Columns = dict[str, NDArray[np.int64] | NDArray[np.float64]]


class _TestedCopies(NamedTuple):
    category: str
    columns: _Columns


@kernel
def _mark_errors(
    outputs: NDArray[np.float32],  # network x output x image
    labels: NDArray[np.int32],
    right_output: NDArray[np.float32],  # scratch, with room for each image
    is_wrong: NDArray[np.int32],  # network x image
) -> None:
    """Mark where another output beats the right one. As in argmax, a tie goes to the first."""
    # NumPy's argmax is slow on such short rows, and a population is tested after every epoch.
    for network in range(len(outputs)):
        for image in range(len(labels)):
            right_output[image] = outputs[network, labels[image], image]
        for k in range(outputs.shape[1]):
            for image in range(len(labels)):
                rival = outputs[network, k, image]
                wins_tie = (rival == right_output[image]) & (k >= labels[image])
                wins = (rival < right_output[image]) | wins_tie
                is_wrong[network, image] |= not wins


def accuracy(outputs: NDArray[np.floating], labels: NDArray[np.integer]) -> NDArray[np.float64]:
    """For each network, the share of images whose largest output is the right one.

    `outputs` is image x network x output, and `labels` has each image's right output.
    """
    images = len(labels)
    by_network = np.ascontiguousarray(outputs.transpose(1, 2, 0))
    is_wrong = np.zeros((len(by_network), images), np.int32)
    _mark_errors(by_network, labels.astype(np.int32), np.empty(images, outputs.dtype), is_wrong)
    return np.asarray((images - is_wrong.sum(axis=1)) / images)


def _face_accuracy(networks: Networks, faces: Category) -> NDArray[np.float64]:
    inputs, labels = faces.part("test")
    return accuracy(networks.respond(inputs).outputs, labels)


def classify(networks: Networks, faces: Category, objects: Category) -> Scores:
    """Each network's accuracy on the test faces, and on the test objects under both scorings."""
    inputs, labels = objects.part("test")
    outputs = networks.respond(inputs).outputs
    first_object = len(faces.classes)
    return {
        "face_accuracy": _face_accuracy(networks, faces),
        "object_all_outputs": accuracy(outputs, labels + first_object),
        "object_within_category": accuracy(outputs[:, :, first_object:], labels),
    }


def _test_batch(
    snapshots: Iterable[Snapshot], faces: Category, objects: Mapping[str, Category], test: Test
) -> list[_TestedCopies]:
    """Test each of a batch's snapshots on objects, beside how it did on faces before them."""
    before_objects: _Columns = {}
    tested = []
    for snapshot in snapshots:
        if snapshot.phase == "faces":
            before_objects = {
                "face_epochs": snapshot.epochs,
                "face_before": _face_accuracy(snapshot.networks, faces),
            }
        else:
            scores = test(snapshot.networks, faces, objects[snapshot.category])
            columns: _Columns = {"epochs": snapshot.epochs, **before_objects, **scores}
            tested.append(_TestedCopies(snapshot.category, columns))
    return tested


def score_subjects(
    snapshots: Iterable[Snapshot],
    faces: Category,
    objects: Sequence[Category],
    test: Test = classify,
) -> Iterator[dict[str, object]]:
    """One row for each subject and each snapshot on objects.

    A subject has no row for a category of which their experience is not known.
    """
    objects_by_name = {category.name: category for category in objects}
    for subjects, batch in groupby(snapshots, lambda snapshot: snapshot.subjects):
        tested = _test_batch(batch, faces, objects_by_name, test)
        for n, subject in enumerate(subjects):
            for category, columns in tested:
                if learner := with_category(subject, category):
                    cells = {name: column[n].item() for name, column in columns.items()}
                    yield {**learner, "category": category, **cells}
