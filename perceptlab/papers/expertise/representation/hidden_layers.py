"""Where the training images lie in a plane of the hidden layer, at each saved snapshot."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from perceptlab.base.errors import InputError
from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.pca import exact_pca
from perceptlab.models.expertise.training import Snapshot
from perceptlab.papers.expertise.representation.class_distances import spread

Row = dict[str, Any]


def hidden_layers(
    snapshots: Iterable[Snapshot], faces: Category, objects: Category, plotted: list[int]
) -> tuple[list[Row], list[Row]]:
    """The first network's training images in the plotted plane, and all networks' distances."""
    (face_inputs, face_labels), (inputs, labels) = faces.part("train"), objects.part("train")
    sides = {
        "faces": (faces, slice(len(face_labels)), face_labels),
        "objects": (objects, slice(len(face_labels), None), labels),
    }
    components = np.array(plotted) - 1
    if components.max() >= len(face_labels) + len(labels):
        raise InputError(
            "expertise.representation.components exceeds the training images. Lower it."
        )
    points: list[Row] = []
    distances: list[Row] = []
    for subjects, phase, _, epochs, networks in snapshots:
        response = networks.respond(np.r_[face_inputs, inputs])
        for layer, values in (("net_input", response.nets), ("activation", response.hidden)):
            for n, number in enumerate(subject["subject"] + 1 for subject in subjects):
                own = values[:, networks.units(n)]
                plane = exact_pca(own, max(plotted)).transform(own)[:, components]
                for side, (category, rows, known) in sides.items():
                    where = {
                        "phase": phase,
                        "epoch": epochs[n].item(),
                        "layer": layer,
                        "side": side,
                        "category": category.name,
                    }
                    distances.append({"network": number, **where, **spread(plane[rows], known)})
                    if number == 1:
                        named = zip(
                            category.classes[known].tolist(), plane[rows].tolist(), strict=True
                        )
                        points += [
                            {**where, "label": label, "x": x, "y": y} for label, (x, y) in named
                        ]
    return points, distances
