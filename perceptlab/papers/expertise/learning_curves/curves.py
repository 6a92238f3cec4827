"""Train a few networks of each size, and test them after every epoch."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from perceptlab.models.expertise.category import Category, check_together
from perceptlab.models.expertise.settings import Network
from perceptlab.models.expertise.testing import accuracy, classify
from perceptlab.models.expertise.training import learn_objects, untrained
from perceptlab.papers.expertise.learning_curves.settings import LearningCurves


def learning_curves(
    faces: Category,
    objects: Sequence[Category],
    settings: Network,
    design: LearningCurves,
    seed: int,
) -> Iterator[dict[str, Any]]:
    """Mean test accuracy after each epoch, for several networks of each size."""
    check_together([faces, *objects])
    count, (inputs, labels) = design.networks, faces.part("test")
    for hidden in design.hidden:
        identities = [(seed, "curves", hidden, n) for n in range(count)]
        networks = untrained(settings, identities, np.full(count, hidden), faces)
        lesson, curves = networks.lesson(*faces.part("train")), {}
        for epoch, _ in enumerate(networks.learn_to_criterion(lesson), start=1):
            networks.refuse_divergence()
            right = accuracy(networks.respond(inputs).outputs, labels)
            curves[faces.name, epoch] = {"face_accuracy": right}
        if not settings.face_epochs:
            curves[faces.name, 0] = {
                "face_accuracy": accuracy(networks.respond(inputs).outputs, labels)
            }
        for category in objects:
            steps = learn_objects(networks, faces, category, np.full(count, design.epochs), None)
            for epoch, copies in enumerate(steps):
                copies.refuse_divergence()
                curves[category.name, epoch] = classify(copies, faces, category)
        for (name, epoch), scores in curves.items():
            for score, values in scores.items():
                where = {"category": name, "hidden": hidden, "epoch": epoch, "score": score}
                yield {**where, "networks": count, "mean": values.mean(), "sd": values.std(ddof=1)}
