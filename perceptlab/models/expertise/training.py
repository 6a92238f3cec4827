"""The life of a subject: learn faces, then learn each object category in a copy."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptlab.base.streams import Identity
from perceptlab.models.expertise.category import Category, pad_to_same_width, refuse_leaks
from perceptlab.models.expertise.network import Networks, refuse_saturation
from perceptlab.models.expertise.settings import NetworkSettings
from perceptlab.models.expertise.subjects import Subject, with_category

_FLOATS_PER_BATCH = 8_000_000
_MOST_SUBJECTS_PER_BATCH = 128


class Snapshot(NamedTuple):
    """Some subjects' networks at one point of their training."""

    subjects: Sequence[Subject]
    phase: Literal["faces", "objects"]
    category: str  # the one being learnt
    epochs: NDArray[np.int64]  # each network's epochs on it so far
    networks: Networks


class Schedule(NamedTuple):
    """How to train, and when to take snapshots. With no epochs listed, one ends each phase."""

    span: int | None = None  # see learn_objects
    face_epochs: Sequence[int] = ()
    object_epochs: Sequence[int] = ()


def untrained(
    settings: NetworkSettings,
    identities: Sequence[Identity],
    hidden: NDArray[np.integer],
    faces: Category,
) -> Networks:
    """New networks with an output for each face. Network n has `hidden[n]` hidden units."""
    refuse_saturation(faces.part("train").inputs, settings, faces.name)
    return Networks.fresh(settings, identities, hidden, faces.inputs.shape[1], len(faces.classes))


def learn_objects(
    networks: Networks,
    faces: Category,
    objects: Category,
    epochs: NDArray[np.int64],
    span: int | None,
) -> Iterator[Networks]:
    """Train copies on faces and objects together. Yields them at the start and after each epoch.

    With a `span`, experience is a frequency: everyone trains for `span` epochs and meets each
    object in a share of them, which comes to the same number of object images in all.
    """
    face_inputs, face_labels = faces.part("train")
    object_inputs, object_labels = objects.part("train")
    refuse_saturation(object_inputs, networks.settings, objects.name)
    copies = networks.extended(len(objects.classes), objects.name)
    lesson = copies.lesson(
        np.concatenate([face_inputs, object_inputs]),
        np.concatenate([face_labels, object_labels + networks.outputs]),
    )
    yield copies

    object_views = epochs * len(object_labels)
    for epoch in range(span or epochs.max()):
        if span:
            views_before = object_views * epoch // span
            views_after = object_views * (epoch + 1) // span
            lengths = len(face_labels) + views_after - views_before
        else:
            lengths = np.where(epoch < epochs, len(lesson.inputs), 0)
        copies.train_epoch(lesson, lengths.astype(np.int64), always=len(face_labels))
        yield copies


def _train_on_faces(
    networks: Networks, faces: Category, snapshot_epochs: Sequence[int]
) -> Iterator[NDArray[np.int64]]:
    """Train in place. Yields each network's epochs so far whenever a snapshot is due."""
    epochs_taken = np.zeros(len(networks), int)
    inputs, labels = faces.part("train")
    lesson = networks.lesson(inputs, labels)
    for epoch, took_part in enumerate(networks.learn_to_criterion(lesson), start=1):
        epochs_taken = epochs_taken + took_part  # Not in place: a snapshot may hold the last.
        if epoch in snapshot_epochs:
            yield epochs_taken
    if not snapshot_epochs:
        yield epochs_taken


def _train_on_objects(
    networks: Networks,
    faces: Category,
    objects: Category,
    subject_epochs: NDArray[np.int64],
    schedule: Schedule,
) -> Iterator[tuple[NDArray[np.int64], Networks]]:
    """Train copies. Yields each copy's epochs, and the copies, whenever a snapshot is due."""
    scheduled = [np.full(len(networks), epoch) for epoch in schedule.object_epochs]
    if scheduled and not schedule.span:  # One run passes through every scheduled epoch.
        run = learn_objects(networks, faces, objects, scheduled[-1], span=None)
        for epoch, copies in enumerate(run):
            if epoch in schedule.object_epochs:
                yield np.full(len(networks), epoch), copies
    else:
        for epochs in scheduled or [subject_epochs]:
            run = learn_objects(networks, faces, objects, epochs, schedule.span)
            *_, trained = run  # Going through the run is what trains.
            yield epochs, trained


def _epochs_on(category: str, subjects: Sequence[Subject]) -> NDArray[np.int64]:
    """Each subject's epochs on a category, or 0 where their experience of it is not known."""
    epochs = []
    for subject in subjects:
        learner = with_category(subject, category)
        epochs.append(learner["epochs"] if learner else 0)
    return np.array(epochs)


def _chunk_size(subjects: Sequence[Subject], faces: Category, objects: Sequence[Category]) -> int:
    """How many subjects to train at once, from the memory that the largest of them needs."""
    hidden = max(subject["hidden"] for subject in subjects)
    outputs = len(faces.classes) + max(len(category.classes) for category in objects)
    images = len(faces.inputs) + max(len(category.inputs) for category in objects)
    # A network and its copy each hold their weights, and each weight's last step.
    weight_floats = 4 * hidden * (faces.inputs.shape[1] + outputs)
    response_floats = images * (outputs + hidden)
    fitting = _FLOATS_PER_BATCH // (weight_floats + response_floats)
    return int(np.clip(fitting, 1, _MOST_SUBJECTS_PER_BATCH))


def train(
    subjects: Sequence[Subject],
    identity: Identity,
    faces: Category,
    objects: Sequence[Category],
    settings: NetworkSettings,
    schedule: Schedule = Schedule(),  # noqa: B008
    progress: Callable[[str], object] = lambda _: None,
) -> Iterator[Snapshot]:
    """Snapshots of a few subjects at a time, so that memory does not grow with the cohort.

    Training goes on in place: use or save a snapshot before asking for the next.
    """
    categories = pad_to_same_width([faces, *objects])
    refuse_leaks(categories)
    faces, objects = categories[0], categories[1:]
    chunk_size = _chunk_size(subjects, faces, objects)

    for start in range(0, len(subjects), chunk_size):
        chunk = subjects[start : start + chunk_size]
        identities = [(*identity, subject["subject"]) for subject in chunk]
        hidden = np.array([subject["hidden"] for subject in chunk])
        networks = untrained(settings, identities, hidden, faces)

        for epochs in _train_on_faces(networks, faces, schedule.face_epochs):
            networks.refuse_divergence()
            yield Snapshot(chunk, "faces", faces.name, epochs, networks)

        for category in objects:
            subject_epochs = _epochs_on(category.name, chunk)
            for epochs, copies in _train_on_objects(
                networks, faces, category, subject_epochs, schedule
            ):
                copies.refuse_divergence()
                yield Snapshot(chunk, "objects", category.name, epochs, copies)

        progress(f"Trained {start + len(chunk):,} of {len(subjects):,} subjects.")
