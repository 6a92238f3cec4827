"""The life of a subject: learn faces, then learn each object category in a copy."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptlab.base.streams import Identity
from perceptlab.models.expertise.category import Category, check_together, widened
from perceptlab.models.expertise.network import Networks, refuse_saturation
from perceptlab.models.expertise.settings import Network
from perceptlab.models.expertise.subjects import Subject, with_category

_BATCH_FLOATS = 8_000_000


class Snapshot(NamedTuple):
    """Some subjects' networks at one point of their training."""

    subjects: Sequence[Subject]
    phase: Literal["faces", "objects"]
    category: str  # the one being learnt
    epochs: NDArray[Any]  # each network's epochs on it so far
    networks: Networks


class Schedule(NamedTuple):
    """How to train, and when to take snapshots. With no epochs listed, one ends each phase."""

    span: int | None = None  # see learn_objects
    face_epochs: Sequence[int] = ()
    object_epochs: Sequence[int] = ()


def untrained(
    settings: Network, identities: Sequence[Identity], hidden: NDArray[Any], faces: Category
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


def _on_faces(
    networks: Networks, faces: Category, listed: Sequence[int]
) -> Iterator[tuple[NDArray[Any], Networks]]:
    taken = np.zeros(len(networks), int)
    lesson = networks.lesson(*faces.part("train"))
    for epoch, learning in enumerate(networks.learn_to_criterion(lesson), start=1):
        taken = taken + learning
        if epoch in listed:
            yield taken, networks
    if not listed:
        yield taken, networks


def _on_objects(
    networks: Networks, faces: Category, objects: Category, own: NDArray[Any], schedule: Schedule
) -> Iterator[tuple[NDArray[Any], Networks]]:
    levels = [np.full(len(own), epoch) for epoch in schedule.object_epochs]
    if levels and not schedule.span:  # One run passes through every level.
        for epoch, copies in enumerate(learn_objects(networks, faces, objects, levels[-1], None)):
            if epoch in schedule.object_epochs:
                yield np.full(len(own), epoch), copies
    else:
        for epochs in levels or [own]:
            *_, copies = learn_objects(networks, faces, objects, epochs, schedule.span)
            yield epochs, copies


def train(
    subjects: Sequence[Subject],
    identity: Identity,
    faces: Category,
    objects: Sequence[Category],
    settings: Network,
    schedule: Schedule = Schedule(),  # noqa: B008
    progress: Callable[[str], object] = lambda _: None,
) -> Iterator[Snapshot]:
    """Snapshots of a few subjects at a time, so that memory does not grow with the cohort.

    Training goes on in place: use or save a snapshot before asking for the next.
    """
    faces, *objects = widened([faces, *objects])
    check_together([faces, *objects])
    largest = max(subject["hidden"] for subject in subjects)
    outputs = len(faces.classes) + max(len(category.classes) for category in objects)
    images = len(faces.inputs) + max(len(category.inputs) for category in objects)
    floats = 4 * largest * (faces.inputs.shape[1] + outputs) + images * (outputs + largest)
    size = int(np.clip(_BATCH_FLOATS // floats, 1, 128))

    for start in range(0, len(subjects), size):
        batch = subjects[start : start + size]
        hidden = np.array([s["hidden"] for s in batch])
        networks = untrained(settings, [(*identity, s["subject"]) for s in batch], hidden, faces)
        for epochs, _ in _on_faces(networks, faces, schedule.face_epochs):
            networks.refuse_divergence()
            yield Snapshot(batch, "faces", faces.name, epochs, networks)
        for category in objects:
            copied = (with_category(s, category.name) for s in batch)
            own = np.array([s["epochs"] if s else 0 for s in copied])
            for epochs, copies in _on_objects(networks, faces, category, own, schedule):
                copies.refuse_divergence()
                yield Snapshot(batch, "objects", category.name, epochs, copies)
        progress(f"Trained {start + len(batch):,} of {len(subjects):,} subjects.")
