"""Trained networks in an .npz file, bit for bit, written and read one snapshot at a time."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from zipfile import ZipFile

import numpy as np

from perceptlab.expertise.backprop import Weights
from perceptlab.expertise.network import Networks, blank
from perceptlab.expertise.settings import Network
from perceptlab.expertise.training import Snapshot


def save(path: Path, snapshots: Iterable[Snapshot]) -> None:
    with ZipFile(path, "w") as archive:
        for number, (subjects, phase, category, epochs, networks) in enumerate(snapshots):
            about = [subjects, phase, category, networks.settings.model_dump(), networks.identities]
            widths = networks.inputs + 1, networks.outputs, networks.outputs
            arrays = {
                "about": np.array(json.dumps(about).encode()),
                "epochs": epochs,
                "first_unit": networks.first_unit,
            } | {
                name: own[:, :width]  # Without the kernels' padding.
                for name, own, width in zip(Weights._fields, networks.weights, widths, strict=True)
            }
            for name, array in arrays.items():
                with archive.open(f"{number}/{name}.npy", "w", force_zip64=True) as file:
                    np.save(file, array)


def load(path: Path) -> Iterator[Snapshot]:
    with np.load(path) as stored:
        for number in dict.fromkeys(name.partition("/")[0] for name in stored):
            subjects, phase, category, settings, identities = json.loads(
                stored[f"{number}/about"].item()
            )
            saved = Weights(*(stored[f"{number}/{name}"] for name in Weights._fields))
            inputs, outputs = saved.incoming.shape[1] - 1, saved.outgoing.shape[1]
            weights = blank(len(saved.incoming), inputs, outputs, len(subjects))
            for padded, own in zip(weights, saved, strict=True):
                padded[:, : own.shape[1]] = own
            layout = stored[f"{number}/first_unit"], inputs, outputs, weights
            networks = Networks(Network(**settings), list(map(tuple, identities)), *layout)
            yield Snapshot(subjects, phase, category, stored[f"{number}/epochs"], networks)
