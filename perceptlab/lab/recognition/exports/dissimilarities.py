"""Distances in the hidden layer, in the HDF5 layout that rsatoolbox's load_rdm reads."""

from pathlib import Path
from typing import Any

import h5py
import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import pdist

from perceptlab.lab.recognition.exports.responses import Answers

_MOST_IMAGES = 256  # Beyond this, a cohort's matrices would take gigabytes.


class Matrices:
    """One for each subject, among the images or, if those are many, their classes' centres."""

    def __init__(self, path: Path, names: list[str], labels: NDArray[Any], **about: str) -> None:
        self._path, self._about, self._subjects = path, about, list[Any]()
        self._labels, self._patterns = labels, {"image": names, "label": labels.tolist()}
        if len(names) > _MOST_IMAGES:
            self._patterns = {"label": np.unique(labels).tolist()}
        count = len(self._patterns["label"])
        with h5py.File(path, "w", libver="latest") as file:
            pairs = count * (count - 1) // 2
            file.create_dataset(
                "dissimilarities",
                (0, pairs),
                "f4",
                maxshape=(None, None),
                chunks=(8, max(pairs, 1)),
            )

    def _points(self, hidden: NDArray[Any]) -> Any:
        if "image" in self._patterns:
            return hidden
        return [hidden[self._labels == label].mean(axis=0) for label in self._patterns["label"]]

    def add(self, found: Answers) -> None:
        with h5py.File(self._path, "a") as file:
            (stored := file["dissimilarities"]).resize(len(stored) + len(found.hidden), axis=0)
            stored[len(self._subjects) :] = [pdist(self._points(own)) for own in found.hidden]
        self._subjects += found.subjects

    def finish(self) -> None:
        subjects = {k: [own[k] for own in self._subjects] for k in ("subject", "hidden", "epochs")}
        with h5py.File(self._path, "a", libver="latest") as file:
            file.attrs["dissimilarity_measure"] = "euclidean"
            # As attributes, names come back as text in any script.
            for group, values in (
                ("descriptors", self._about),
                ("rdm_descriptors", subjects),
                ("pattern_descriptors", self._patterns),
            ):
                file.create_group(group).attrs.update(values)
