"""Where the training images lie in a plane of the hidden layer, at each saved snapshot."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptlab.base.errors import InputError
from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.pca import exact_pca
from perceptlab.models.expertise.training import Snapshot
from perceptlab.papers.expertise.representation.class_distances import class_distances

Row = dict[str, object]


class Measurements(NamedTuple):
    points: list[Row]  # the first network's training images
    distances: list[Row]  # every network's, between and within classes


class _Side(NamedTuple):
    """The faces or the objects among the training images."""

    name: str
    category: Category
    rows: slice
    labels: NDArray[np.intp]


class _Plane(NamedTuple):
    """All the training images in one layer of one network."""

    network: int  # counted from 1
    epoch: int
    layer: str
    coordinates: NDArray[np.floating]  # image x 2


def measure_hidden_layers(
    snapshots: Iterable[Snapshot], faces: Category, objects: Category, components: list[int]
) -> Measurements:
    """Points and distances in the plane of two principal `components`, which count from 1."""
    face_inputs, face_labels = faces.part("train")
    object_inputs, object_labels = objects.part("train")
    inputs = np.concatenate([face_inputs, object_inputs])
    if max(components) > len(inputs):
        raise InputError(
            "expertise.representation.components exceeds the training images. Lower it."
        )
    sides = [
        _Side("faces", faces, slice(len(face_labels)), face_labels),
        _Side("objects", objects, slice(len(face_labels), None), object_labels),
    ]

    points: list[Row] = []
    distances: list[Row] = []
    for snapshot in snapshots:
        for plane in _planes(snapshot, inputs, components):
            for side in sides:
                keys: Row = {
                    "phase": snapshot.phase,
                    "epoch": plane.epoch,
                    "layer": plane.layer,
                    "side": side.name,
                    "category": side.category.name,
                }
                side_distances = class_distances(plane.coordinates[side.rows], side.labels)
                distances.append({"network": plane.network, **keys, **side_distances})
                if plane.network == 1:
                    points.extend(keys | point for point in _points(plane, side))
    return Measurements(points, distances)


def _planes(
    snapshot: Snapshot, inputs: NDArray[np.floating], components: list[int]
) -> Iterator[_Plane]:
    """Each network's net inputs and then each one's activations, under a PCA of their own."""
    networks = snapshot.networks
    response = networks.respond(inputs)
    columns = np.array(components) - 1
    for layer, all_units in (("net_input", response.nets), ("activation", response.hidden)):
        for n, subject in enumerate(snapshot.subjects):
            units = all_units[:, networks.units(n)]
            scores = exact_pca(units, max(components)).transform(units)
            yield _Plane(
                network=int(subject["subject"]) + 1,
                epoch=snapshot.epochs[n].item(),
                layer=layer,
                coordinates=scores[:, columns],
            )


def _points(plane: _Plane, side: _Side) -> Iterator[Row]:
    labels = side.category.classes[side.labels].tolist()
    coordinates = plane.coordinates[side.rows].tolist()
    for label, (x, y) in zip(labels, coordinates, strict=True):
        yield {"label": label, "x": x, "y": y}
