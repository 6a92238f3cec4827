"""Find the picture that a changed one was made from, by its looks."""

from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptlab.io.datasets.labelling import Entry

_MARKEDLY = 0.5  # of the way to the second nearest


def _unit(images: NDArray[Any]) -> NDArray[np.float32]:
    rows = images.reshape(len(images), -1).astype(np.float32)
    rows -= rows.mean(axis=1, keepdims=True)
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1)  # type: ignore[no-any-return]


def link(
    entries: list[Entry], images: NDArray[Any], plain: list[Entry], originals: NDArray[Any]
) -> None:
    """Give an `original` to each entry with none that is markedly like one picture of its label.

    It may be turned, mirrored or reversed in contrast.
    """
    of_label = defaultdict(list)
    for row, entry in enumerate(plain):
        if not entry["copy_of"]:
            of_label[entry["label"]].append(row)
    for entry, image in zip(entries, images, strict=True):
        if not entry["original"] and len(rows := of_label[entry["label"]]) > 1:
            turned = np.array([np.rot90(own, k) for own in (image, image.T) for k in range(4)])
            unlike = 1 - np.abs(_unit(originals[rows]) @ _unit(turned).T).max(axis=1)
            nearest, second = np.argsort(unlike)[:2]
            if unlike[nearest] < _MARKEDLY * unlike[second]:
                entry["original"] = plain[rows[nearest]]["name"]
