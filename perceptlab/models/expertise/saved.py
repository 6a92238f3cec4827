"""Trained networks in an .npz file, bit for bit, written and read one snapshot at a time."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from perceptlab.io import arrays
from perceptlab.models.expertise.backprop import Weights
from perceptlab.models.expertise.network import Networks, copy_weights, zero_weights
from perceptlab.models.expertise.settings import NetworkSettings
from perceptlab.models.expertise.training import Snapshot


def _pack(snapshot: Snapshot) -> arrays.Group:
    """A snapshot's description and its arrays. The weights lose their padding."""
    networks = snapshot.networks
    description = [
        snapshot.subjects,
        snapshot.phase,
        snapshot.category,
        networks.settings.model_dump(),
        networks.identities,
    ]
    return description, {
        "epochs": snapshot.epochs,
        "first_unit": networks.first_unit,
        "incoming": networks.weights.incoming[:, : networks.inputs + 1],
        "outgoing": networks.weights.outgoing[:, : networks.outputs],
        "output_bias": networks.weights.output_bias[:, : networks.outputs],
    }


def _unpack(group: arrays.Group) -> Snapshot:
    description, stored = group
    subjects, phase, category, settings, identities = description
    unpadded = Weights(stored["incoming"], stored["outgoing"], stored["output_bias"])
    inputs = unpadded.incoming.shape[1] - 1  # The last column is the bias.
    outputs = unpadded.outgoing.shape[1]
    weights = zero_weights(len(unpadded.incoming), inputs, outputs, len(subjects))
    copy_weights(unpadded, weights)
    networks = Networks(
        settings=NetworkSettings(**settings),
        identities=[tuple(identity) for identity in identities],
        first_unit=stored["first_unit"],
        inputs=inputs,
        outputs=outputs,
        weights=weights,
    )
    return Snapshot(subjects, phase, category, stored["epochs"], networks)


def save(path: Path, snapshots: Iterable[Snapshot]) -> None:
    arrays.save(path, map(_pack, snapshots))


def load(path: Path) -> Iterator[Snapshot]:
    return from_groups(arrays.load(path))


def from_groups(groups: Iterable[arrays.Group]) -> Iterator[Snapshot]:
    """The snapshots in groups that `save` wrote, which may since have joined a larger file."""
    for group in groups:
        yield _unpack(group)
