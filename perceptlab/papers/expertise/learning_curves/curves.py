"""Train a few networks of each size, and test them after every epoch."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from perceptlab.models.expertise.category import Category, refuse_leaks
from perceptlab.models.expertise.network import Networks
from perceptlab.models.expertise.scoring import Scores, accuracy, classify
from perceptlab.models.expertise.settings import NetworkSettings
from perceptlab.models.expertise.training import learn_objects, untrained
from perceptlab.papers.expertise.learning_curves.settings import LearningCurves


class _Point(NamedTuple):
    """Every network's test scores after some epochs on a category."""

    category: str
    epoch: int
    scores: Scores


def learning_curves(
    faces: Category,
    objects: Sequence[Category],
    settings: NetworkSettings,
    design: LearningCurves,
    seed: int,
) -> Iterator[dict[str, object]]:
    """Mean test accuracy after each epoch, for several networks of each size."""
    refuse_leaks([faces, *objects])
    for hidden in design.hidden:
        identities = [(seed, "curves", hidden, n) for n in range(design.networks)]
        networks = untrained(settings, identities, np.full(design.networks, hidden), faces)
        points = _train_on_faces(networks, faces)
        for category in objects:
            points += _train_copies_on_objects(networks, faces, category, design.epochs)

        for point in points:
            for score, values in point.scores.items():
                yield {
                    "category": point.category,
                    "hidden": hidden,
                    "epoch": point.epoch,
                    "score": score,
                    "networks": design.networks,
                    "mean": values.mean(),
                    "sd": values.std(ddof=1),
                }


def _train_on_faces(networks: Networks, faces: Category) -> list[_Point]:
    """Train the networks in place. If they get no epochs on faces, the one point is at epoch 0."""
    inputs, labels = faces.part("test")

    def test(epoch: int) -> _Point:
        face_accuracy = accuracy(networks.respond(inputs).outputs, labels)
        return _Point(faces.name, epoch, {"face_accuracy": face_accuracy})

    lesson = networks.lesson(*faces.part("train"))
    points = []
    for epoch, _ in enumerate(networks.learn_to_criterion(lesson), start=1):
        networks.refuse_divergence()
        points.append(test(epoch))
    return points or [test(0)]


def _train_copies_on_objects(
    networks: Networks, faces: Category, objects: Category, epochs: int
) -> list[_Point]:
    """The first point is at epoch 0, before the copies have met any object."""
    steps = learn_objects(networks, faces, objects, np.full(len(networks), epochs), None)
    points = []
    for epoch, copies in enumerate(steps):
        copies.refuse_divergence()
        points.append(_Point(objects.name, epoch, classify(copies, faces, objects)))
    return points
