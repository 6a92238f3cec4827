"""Find the picture that a changed one was made from, by its looks, or else ask for it."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from perceptlab.base.errors import InputError, list_some
from perceptlab.io.datasets.labelling import Entry

# A picture is the original only if its distance is under this share of the second nearest's.
_MOST_DISTANCE_RATIO = 0.5


def link_to_originals(
    entries: list[Entry],
    images: NDArray[np.number],
    original_entries: list[Entry],
    originals: NDArray[np.number],
) -> None:
    """Give an `original` to each entry with none that is markedly like one picture of its label.

    It may be turned, mirrored or reversed in contrast. `images` and `originals` are image x row x
    column, in the order of their entries.
    """
    rows_by_label = defaultdict(list)
    for row, original in enumerate(original_entries):
        if not original["copy_of"]:
            rows_by_label[original["label"]].append(row)

    for entry, image in zip(entries, images, strict=True):
        rows = rows_by_label[entry["label"]]
        if entry["original"] or len(rows) < 2:
            continue
        distances = _distances(image, originals[rows])
        nearest, second = np.argsort(distances)[:2]
        if distances[nearest] < _MOST_DISTANCE_RATIO * distances[second]:
            entry["original"] = original_entries[rows[nearest]]["name"]


def refuse_unmatched(entries: list[Entry], original_entries: list[Entry], manifest: str) -> None:
    """Stop at pictures of the set's own classes that have no original and are not declared new.

    They may be made of training pictures, which would flatter their condition.
    """
    labels = {original["label"] for original in original_entries}
    unmatched = [
        entry["name"]
        for entry in entries
        if entry["label"] in labels and not entry["original"] and not entry["declared_new"]
    ]
    if unmatched:
        raise InputError(
            f"{manifest}: under the condition '{entries[0]['condition']}', no original was found "
            f"for {list_some(unmatched)}. The networks must not be tested on what they trained on. "
            "Add a column `original`, and give every changed picture, not just these, the path of "
            "the one that it was made from. An empty cell there declares a new photograph."
        )


def _distances(image: NDArray[np.number], candidates: NDArray[np.number]) -> NDArray[np.float32]:
    """Return 1 - |r| for each candidate, with the image turned and mirrored to fit it best."""
    orientations = []
    for view in (image, image.T):
        for quarter_turns in range(4):
            orientations.append(np.rot90(view, quarter_turns))
    correlations = _unit_rows(candidates) @ _unit_rows(np.array(orientations)).T
    distances: NDArray[np.float32] = 1 - np.abs(correlations).max(axis=1)
    return distances


def _unit_rows(images: NDArray[np.number]) -> NDArray[np.float32]:
    """Return each image as a row with a mean of 0 and, unless it is blank, a length of 1."""
    rows = images.reshape(len(images), -1).astype(np.float32)
    rows -= rows.mean(axis=1, keepdims=True)
    rows /= np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1)
    return rows
