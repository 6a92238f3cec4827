"""How far apart a hidden layer holds the classes of images that it never trained on."""

import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.scoring import accuracy
from perceptlab.models.expertise.settings import NetworkSettings
from perceptlab.models.expertise.sources import Vectors
from perceptlab.models.expertise.subjects import Subject
from perceptlab.models.expertise.training import Schedule, Snapshot, train
from perceptlab.papers.expertise.population.draws import controlled
from perceptlab.papers.expertise.population.settings import Control
from perceptlab.papers.expertise.representation.class_distances import class_distances

_LABELLINGS: dict[str, Control] = {"real": None, "shuffled": "shuffled_labels"}


def separations_over_draws(
    draws: Iterable[tuple[int, list[Category]]],
    datasets: Sequence[Vectors],
    category: str,
    subjects: list[Subject],
    settings: NetworkSettings,
    schedule: Schedule,
    seed: int,
) -> Iterator[dict[str, object]]:
    """The separations of one object `category` in each draw.

    A draw is its number and a category for each of the `datasets`, with the faces first.
    """
    place = [dataset.name for dataset in datasets].index(category)
    split_is_fixed = datasets[0].has_own_split and datasets[place].has_own_split
    for draw, categories in draws:
        faces = categories[0]
        objects = categories[place]
        for row in separations(draw, faces, objects, subjects, settings, schedule, seed):
            yield row | {"own_split": split_is_fixed}


def separations(
    draw: int,
    faces: Category,
    objects: Category,
    subjects: list[Subject],
    settings: NetworkSettings,
    schedule: Schedule,
    seed: int,
) -> Iterator[dict[str, object]]:
    """A row for each network at each snapshot, with the separation of the objects' classes.

    The same networks train twice: on the true labels, and on shuffled ones as a control.
    """
    identity = (seed, "separation", draw)
    for labelling, control in _LABELLINGS.items():
        taught_faces = controlled(faces, control, identity)
        taught_objects = controlled(objects, control, identity)
        snapshots = train(subjects, identity, taught_faces, [taught_objects], settings, schedule)
        for snapshot in snapshots:
            for row in _measure_snapshot(snapshot, faces, objects):
                yield {"draw": draw, "labels": labelling, **row}


def _measure_snapshot(
    snapshot: Snapshot, faces: Category, objects: Category
) -> Iterator[dict[str, object]]:
    """Each network's separation of the objects, and its accuracy on what it is now learning."""
    networks = snapshot.networks
    if snapshot.phase == "faces":
        learnt = faces
        first_output = 0
    else:
        learnt = objects
        first_output = len(faces.classes)
    inputs, labels = learnt.part("test")
    accuracies = accuracy(networks.respond(inputs).outputs[:, :, first_output:], labels)
    nearest_mean = learnt.nearest_mean_accuracy()

    object_inputs, object_labels = objects.part("test")
    hidden = networks.respond(object_inputs).hidden.astype(float)
    for n, subject in enumerate(snapshot.subjects):
        yield {
            "network": int(subject["subject"]) + 1,
            "phase": snapshot.phase,
            "epoch": snapshot.epochs[n].item(),
            "separation": _separation(hidden[:, networks.units(n)], object_labels),
            "accuracy": accuracies[n],
            "chance": 1 / len(learnt.classes),
            "nearest_mean": nearest_mean,
        }


def _separation(activations: NDArray[np.float64], labels: NDArray[np.intp]) -> float:
    """Between-class over within-class distance in all hidden activations, which has no scale."""
    distances = class_distances(activations, labels)
    if distances["within"] == 0:
        return math.nan
    return distances["between"] / distances["within"]
