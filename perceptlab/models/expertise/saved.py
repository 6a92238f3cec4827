"""Trained networks in an .npz file, bit for bit, written and read one snapshot at a time."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from perceptlab.io import arrays
from perceptlab.models.expertise.backprop import Weights
from perceptlab.models.expertise.network import Networks, blank
from perceptlab.models.expertise.settings import Network
from perceptlab.models.expertise.training import Snapshot


def _packed(snapshot: Snapshot) -> arrays.Group:
    subjects, phase, category, epochs, networks = snapshot
    about = [subjects, phase, category, networks.settings.model_dump(), networks.identities]
    widths = networks.inputs + 1, networks.outputs, networks.outputs  # Without the padding.
    named = zip(Weights._fields, networks.weights, widths, strict=True)
    weights = {name: own[:, :width] for name, own, width in named}
    return about, {"epochs": epochs, "first_unit": networks.first_unit, **weights}


def save(path: Path, snapshots: Iterable[Snapshot]) -> None:
    arrays.save(path, map(_packed, snapshots))


def load(path: Path) -> Iterator[Snapshot]:
    return unpacked(arrays.load(path))


def unpacked(groups: Iterable[arrays.Group]) -> Iterator[Snapshot]:
    for (subjects, phase, category, settings, identities), stored in groups:
        saved = Weights(*(stored[name] for name in Weights._fields))
        inputs, outputs = saved.incoming.shape[1] - 1, saved.outgoing.shape[1]
        weights = blank(len(saved.incoming), inputs, outputs, len(subjects))
        for padded, own in zip(weights, saved, strict=True):
            padded[:, : own.shape[1]] = own
        layout = stored["first_unit"], inputs, outputs, weights
        networks = Networks(Network(**settings), list(map(tuple, identities)), *layout)
        yield Snapshot(subjects, phase, category, stored["epochs"], networks)
