"""Watch networks while they learn: their hidden layers (Figure 4) and their accuracy."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptlab.common import InputError, Settings
from perceptlab.expertise.category import Category, check_together
from perceptlab.expertise.network import Networks
from perceptlab.expertise.pca import principal_axes
from perceptlab.expertise.training import accuracy, classify, learn_objects, untrained

Row = dict[str, Any]


def _stages(
    faces: Category, objects: Category, settings: Settings
) -> Iterator[tuple[str, int, Networks]]:
    count, design = settings["design"]["networks"], settings["design"]
    identities = [(settings["seed"], "representation", n) for n in range(count)]
    networks = untrained(settings["network"], identities, np.full(count, design["hidden"]), faces)
    lesson = networks.lesson(*faces.part("train"))
    for epoch in range(1, max(design["face_epochs"]) + 1):
        networks.epoch(lesson, np.full(count, len(lesson.inputs)))
        if epoch in design["face_epochs"]:
            yield "faces", epoch, networks
    for epoch in design["object_epochs"]:
        *_, copies = learn_objects(
            networks, faces, objects, np.full(count, epoch), settings["span"]
        )
        yield "objects", epoch, copies


def spread(points: NDArray[Any], labels: NDArray[Any]) -> dict[str, float]:
    """The mean distance between class centres, and from each point to its own centre."""
    centres = np.array([points[labels == k].mean(axis=0) for k in range(labels.max() + 1)])
    apart = np.linalg.norm(centres[:, None] - centres, axis=2)
    return {
        "between": apart.sum() / (len(centres) * (len(centres) - 1)),
        "within": np.linalg.norm(points - centres[labels], axis=1).mean(),
    }


def hidden_layers(
    faces: Category, objects: Category, settings: Settings
) -> tuple[list[Row], list[Row]]:
    """The first network's training images in the plotted plane, and all networks' distances."""
    check_together([faces, objects])
    (face_inputs, face_labels), (inputs, labels) = faces.part("train"), objects.part("train")
    sides = {
        "faces": (faces, slice(len(face_labels)), face_labels),
        "objects": (objects, slice(len(face_labels), None), labels),
    }
    components = np.array(settings["design"]["components"]) - 1
    if components.max() >= len(face_labels) + len(labels):
        raise InputError(
            "expertise.representation.components exceeds the training images. Lower it."
        )
    points: list[Row] = []
    distances: list[Row] = []
    for phase, epoch, networks in _stages(faces, objects, settings):
        response = networks.respond(np.r_[face_inputs, inputs])
        for layer, values in (("net_input", response.nets), ("activation", response.hidden)):
            for n in range(len(networks)):
                centred = values[:, networks.units(n)].astype(np.float64)
                centred -= centred.mean(axis=0)
                plane = centred @ principal_axes(centred)[1][components].T
                for side, (category, rows, known) in sides.items():
                    where = {
                        "phase": phase,
                        "epoch": epoch,
                        "layer": layer,
                        "side": side,
                        "category": category.name,
                    }
                    distances.append({"network": n + 1, **where, **spread(plane[rows], known)})
                    if n == 0:
                        named = zip(
                            category.classes[known].tolist(), plane[rows].tolist(), strict=True
                        )
                        points += [
                            {**where, "label": label, "x": x, "y": y} for label, (x, y) in named
                        ]
    return points, distances


def learning_curves(
    faces: Category, objects: Sequence[Category], settings: Settings
) -> Iterator[Row]:
    """Mean test accuracy after each epoch, for several networks of each size."""
    check_together([faces, *objects])
    count, design = settings["design"]["networks"], settings["design"]
    for hidden in design["hidden"]:
        identities = [(settings["seed"], "curves", hidden, n) for n in range(count)]
        networks = untrained(settings["network"], identities, np.full(count, hidden), faces)
        inputs, labels = faces.part("test")
        curves = {}
        for epoch, _ in enumerate(
            networks.learn_to_criterion(networks.lesson(*faces.part("train"))), start=1
        ):
            curves[faces.name, epoch] = {
                "face_accuracy": accuracy(networks.respond(inputs).outputs, labels)
            }
        for category in objects:
            steps = learn_objects(networks, faces, category, np.full(count, design["epochs"]), None)
            curves |= {
                (category.name, epoch): classify(copies, faces, category)
                for epoch, copies in enumerate(steps)
            }
        for (name, epoch), scores in curves.items():
            for score, values in scores.items():
                where = {"category": name, "hidden": hidden, "epoch": epoch, "score": score}
                yield {**where, "networks": count, "mean": values.mean(), "sd": values.std(ddof=1)}
