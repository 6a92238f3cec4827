"""Distances in the hidden layer, in the HDF5 layout that rsatoolbox's load_rdm reads."""

from collections.abc import Sequence
from pathlib import Path

import h5py
import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import pdist

from perceptlab.models.expertise.subjects import Subject

_MOST_IMAGES = 256  # Beyond this, a cohort's matrices would take gigabytes.
_SUBJECTS_PER_CHUNK = 8


class DissimilarityFile:
    """A file with one matrix for each subject, which is written a batch of subjects at a time.

    The distances are among the images or, if those are many, among their classes' centres.
    """

    def __init__(
        self, path: Path, images: list[str], labels: NDArray[np.str_], category: str, condition: str
    ) -> None:
        self._path = path
        self._labels = labels
        self._descriptors = {"category": category, "condition": condition}
        self._subjects: list[Subject] = []
        self._by_class = len(images) > _MOST_IMAGES
        # In rsatoolbox, a pattern is what a row or a column of a matrix stands for.
        if self._by_class:
            self._patterns = {"label": np.unique(labels).tolist()}
        else:
            self._patterns = {"image": images, "label": labels.tolist()}

        patterns = len(self._patterns["label"])
        pairs = patterns * (patterns - 1) // 2
        with h5py.File(path, "w", libver="latest") as file:
            file.create_dataset(
                "dissimilarities",
                shape=(0, pairs),
                dtype="f4",
                maxshape=(None, None),
                chunks=(_SUBJECTS_PER_CHUNK, max(pairs, 1)),
            )

    def add(self, subjects: Sequence[Subject], hidden: Sequence[NDArray[np.float32]]) -> None:
        """Append these subjects' matrices. `hidden` has their activations, each as image x unit."""
        distances = [pdist(self._points(activations)) for activations in hidden]
        with h5py.File(self._path, "a") as file:
            stored = file["dissimilarities"]
            start = len(stored)
            stored.resize(start + len(distances), axis=0)
            stored[start:] = distances
        self._subjects.extend(subjects)

    def finish(self) -> None:
        """Write what the matrices and their rows stand for."""
        subject_columns = {}
        for column in ("subject", "hidden", "epochs"):
            subject_columns[column] = [subject[column] for subject in self._subjects]
        with h5py.File(self._path, "a", libver="latest") as file:
            file.attrs["dissimilarity_measure"] = "euclidean"
            # As attributes, names come back as text in any script.
            file.create_group("descriptors").attrs.update(self._descriptors)
            file.create_group("rdm_descriptors").attrs.update(subject_columns)
            file.create_group("pattern_descriptors").attrs.update(self._patterns)

    def _points(self, activations: NDArray[np.float32]) -> NDArray[np.float32]:
        """As pattern x unit."""
        if not self._by_class:
            return activations
        classes = self._patterns["label"]
        return np.array([activations[self._labels == label].mean(axis=0) for label in classes])
