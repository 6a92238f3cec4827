"""The life of a subject: learn faces, then learn each object category in a copy, then be tested."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptlab.common import Settings
from perceptlab.expertise import cohort
from perceptlab.expertise.category import Category, check_together
from perceptlab.expertise.cohort import Subject
from perceptlab.expertise.network import Networks, refuse_saturation
from perceptlab.streams import Identity

Scores = dict[str, NDArray[Any]]
# Scores each network of a batch that has learnt the faces and one object category.
Test = Callable[[Networks, Category, Category], Scores]

_BATCH_FLOATS = 8_000_000


def untrained(
    settings: Settings, identities: Sequence[Identity], hidden: NDArray[Any], faces: Category
) -> Networks:
    refuse_saturation(faces.part("train")[0], settings, faces.name)
    return Networks.fresh(settings, identities, hidden, faces.inputs.shape[1], len(faces.classes))


def learn_objects(
    networks: Networks, faces: Category, objects: Category, epochs: NDArray[Any], span: int | None
) -> Iterator[Networks]:
    """Train copies on faces and objects together. Yields them at the start and after each epoch.

    With a `span`, experience is a frequency: everyone trains for `span` epochs and meets each
    object in a share of them, which comes to the same number of object images in all.
    """
    (face_inputs, face_labels), (inputs, labels) = faces.part("train"), objects.part("train")
    refuse_saturation(inputs, networks.settings, objects.name)
    copies = networks.extended(len(objects.classes), objects.name)
    lesson = copies.lesson(
        np.r_[face_inputs, inputs], np.r_[face_labels, labels + networks.outputs]
    )
    yield copies
    for epoch in range(span or epochs.max()):
        if span:
            views = epochs * len(labels)
            lengths = len(face_labels) + views * (epoch + 1) // span - views * epoch // span
        else:
            lengths = (epoch < epochs) * len(lesson.inputs)
        copies.epoch(lesson, lengths.astype(np.int64), always=len(face_labels))
        yield copies


def accuracy(outputs: NDArray[Any], labels: NDArray[Any]) -> NDArray[Any]:
    """For each network, the share of images whose largest output is the right one."""
    return np.asarray((outputs.argmax(axis=2) == labels[:, None]).mean(axis=0))


def classify(networks: Networks, faces: Category, objects: Category) -> Scores:
    (face_inputs, face_labels), (inputs, labels) = faces.part("test"), objects.part("test")
    outputs, first = networks.respond(inputs).outputs, len(faces.classes)
    return {
        "face_accuracy": accuracy(networks.respond(face_inputs).outputs, face_labels),
        "object_all_outputs": accuracy(outputs, labels + first),
        "object_within_category": accuracy(outputs[:, :, first:], labels),
    }


def simulate(
    subjects: Sequence[Subject],
    faces: Category,
    objects: Sequence[Category],
    settings: Settings,
    identity: Identity,
    span: int | None = None,
    test: Test = classify,
    progress: Callable[[str], object] = lambda _: None,
) -> Iterator[dict[str, Any]]:
    """One row for each subject and object category. Memory does not grow with the cohort."""
    check_together([faces, *objects])
    largest = max(subject["hidden"] for subject in subjects)
    outputs = len(faces.classes) + max(len(category.classes) for category in objects)
    images = len(faces.inputs) + max(len(category.inputs) for category in objects)
    floats = 4 * largest * (faces.inputs.shape[1] + outputs) + images * (outputs + largest)
    size = int(np.clip(_BATCH_FLOATS // floats, 1, 128))

    test_inputs, test_labels = faces.part("test")
    for start in range(0, len(subjects), size):
        batch = subjects[start : start + size]
        hidden, epochs = (np.array([s[name] for s in batch]) for name in ("hidden", "epochs"))
        networks = untrained(settings, [(*identity, s["subject"]) for s in batch], hidden, faces)
        lesson = networks.lesson(*faces.part("train"))
        first = {
            "face_epochs": np.asarray(sum(networks.learn_to_criterion(lesson))),
            "face_before": accuracy(networks.respond(test_inputs).outputs, test_labels),
        }
        scores = []
        for category in objects:
            *_, copies = learn_objects(networks, faces, category, epochs, span)
            scores.append(first | test(copies, faces, category))
        for n, subject in enumerate(batch):
            for category, columns in zip(objects, scores, strict=True):
                values = {name: column[n].item() for name, column in columns.items()}
                yield {**subject, "category": category.name, **values}
        progress(f"Trained {start + len(batch):,} of {len(subjects):,} subjects.")


def simulate_batch(
    faces: Category,
    objects: Sequence[Category],
    job: Settings,
    test: Test,
    progress: Callable[[str], object],
) -> Iterator[dict[str, Any]]:
    """`simulate` for the subjects that a job's settings describe."""
    # Experiment 2 has separate subjects for each category. All else shares Experiment 1's.
    identity = job["seed"], "network", job["cohort"].get("category", "")
    subjects = cohort.build(job["seed"], job["cohort"])
    return simulate(subjects, faces, objects, job["network"], identity, job["span"], test, progress)
