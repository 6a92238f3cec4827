"""Find copies of one picture, so that none lands on both sides of the split."""

import hashlib
from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptlab.errors import InputError

_BLOCK = 256


def fingerprint(values: NDArray[Any]) -> str:
    """Names a picture by what a model sees of it, so that its file cannot matter."""
    return hashlib.sha256(values.tobytes()).hexdigest()[:32]


def mark_copies(
    entries: list[dict[str, str]], values: NDArray[Any], tolerance: float, where: object
) -> None:
    """Give each entry its original's `fingerprint`, and a `copy_of` that names it or is empty.

    Two items of a class are also copies if their RMS difference is within `tolerance` and under
    a quarter of what is usual in that class, as after saving again at another size or quality.
    """
    originals: dict[str, int] = {}
    original_of, classes = {}, defaultdict(list)
    for i, entry in enumerate(entries):
        entry["fingerprint"] = fingerprint(values[i])
        original_of[i] = originals.setdefault(entry["fingerprint"], i)
        if original_of[i] == i:
            classes[entry["label"]].append(i)
    if tolerance:
        for members in classes.values():
            for copy, original in _near_copies(values[members], tolerance):
                original_of[members[copy]] = members[original]

    for i, entry in enumerate(entries):
        # Originals come before their copies, so this one step reaches the first of a chain.
        original_of[i] = original_of[original_of[i]]
        first = entries[original_of[i]]
        entry["copy_of"] = "" if first is entry else first["name"]
        entry["fingerprint"] = first["fingerprint"]
        for column in ("label", "split"):
            if entry[column] != first[column]:
                raise InputError(
                    f"{where}: {entry['name']} is a copy of {first['name']}, but its {column} is "
                    f"'{entry[column]}' and not '{first[column]}'. Remove one of them."
                )


def _near_copies(pictures: NDArray[Any], tolerance: float) -> list[tuple[int, int]]:
    rows = pictures.reshape(len(pictures), -1).astype(np.float32)
    rows -= rows.mean(axis=0)
    norms = np.einsum("ij,ij->i", rows, rows)
    limit = tolerance**2 * rows.shape[1]
    if len(rows) >= 4:  # Fewer say too little about what is usual.
        limit = np.clip(2 * norms.mean() / 4**2, limit / 4**2, limit)
    pairs = []
    for start in range(0, len(rows), _BLOCK):
        end = start + _BLOCK
        squared = norms[start:end, None] + norms[:end] - 2 * rows[start:end] @ rows[:end].T
        close = np.tril(squared < limit, start - 1)
        pairs += [(start + i, int(row.argmax())) for i, row in enumerate(close) if row.any()]
    return pairs
