"""How far apart a hidden layer holds the classes of images that it never trained on."""

import math
from collections.abc import Iterator
from typing import Any

from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.settings import Network
from perceptlab.models.expertise.subjects import Subject
from perceptlab.models.expertise.testing import accuracy
from perceptlab.models.expertise.training import Schedule, train
from perceptlab.papers.expertise.population.draws import controlled
from perceptlab.papers.expertise.population.settings import Control
from perceptlab.papers.expertise.representation.class_distances import spread


def separations(
    draw: int,
    faces: Category,
    objects: Category,
    subjects: list[Subject],
    settings: Network,
    schedule: Schedule,
    seed: int,
) -> Iterator[dict[str, Any]]:
    """Between-class over within-class distance in all hidden activations, which has no scale.

    The same networks train twice: on the true labels, and on shuffled ones as a control.
    """
    inputs, labels = objects.part("test")
    controls: dict[str, Control] = {"real": None, "shuffled": "shuffled_labels"}
    for name, control in controls.items():
        first, second = (
            controlled(c, control, (seed, "separation", draw)) for c in (faces, objects)
        )
        identity = seed, "separation", draw
        for batch, phase, _, epochs, networks in train(
            subjects, identity, first, [second], settings, schedule
        ):
            learnt, offset = (faces, 0) if phase == "faces" else (objects, len(faces.classes))
            tested, known = learnt.part("test")
            right = accuracy(networks.respond(tested).outputs[:, :, offset:], known)
            hidden, nearest = (
                networks.respond(inputs).hidden.astype(float),
                learnt.nearest_mean_accuracy(),
            )
            for n, subject in enumerate(batch):
                apart = spread(hidden[:, networks.units(n)], labels)
                yield {
                    "draw": draw,
                    "labels": name,
                    "network": subject["subject"] + 1,
                    "phase": phase,
                    "epoch": epochs[n].item(),
                    "separation": apart["between"] / apart["within"]
                    if apart["within"]
                    else math.nan,
                    "accuracy": right[n],
                    "chance": 1 / len(learnt.classes),
                    "nearest_mean": nearest,
                }
