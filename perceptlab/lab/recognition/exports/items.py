"""A cohort's responses to the held-out images, item by item."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from numpy.typing import NDArray

from perceptlab.lab.recognition.exports.dissimilarities import Matrices
from perceptlab.lab.recognition.exports.responses import answers
from perceptlab.models.expertise.held_out import usable
from perceptlab.models.expertise.settings import Scaling
from perceptlab.models.expertise.sources import Split, Vectors
from perceptlab.models.expertise.training import Snapshot

_CELL = ["condition", "category", "label", "response_category", "response"]


class Items(NamedTuple):
    category: str
    condition: str
    names: list[str]
    labels: NDArray[Any]
    inputs: NDArray[Any]


def held_out(
    plain: Vectors, split: Split, changed: Vectors, condition: str, scaling: Scaling
) -> Items:
    rows = usable(plain, split, changed)
    own = changed.rows(rows, "test", split.projection, scaling)
    names = [changed.entries[i]["name"] for i in rows]
    return Items(plain.name, condition, names, own.labels, own.inputs)


def responses(
    snapshots: Iterable[Snapshot],
    tests: Sequence[Items],
    classes: Mapping[str, Sequence[str]],
    folder: Path,
) -> Iterator[pd.DataFrame]:
    """Each subject's, in turn. On the way, their dissimilarities are written to `folder`."""
    faces, matrices = next(iter(classes)), []
    tests = [own for own in tests if own.names]
    folder.mkdir()
    for number, own in enumerate(tests, start=1):
        hint = re.sub(r"[^\w-]+", "_", f"{own.category}_{own.condition}", flags=re.ASCII)[:80]
        about = {"category": own.category, "condition": own.condition}
        path = folder / f"rdm_{number:02}_{hint}.hdf5"
        matrices.append(Matrices(path, own.names, own.labels, **about))
    for _, batch in groupby(snapshots, lambda snapshot: snapshot.subjects):
        tables = []
        for snapshot in batch:
            for own, matrix in zip(tests, matrices, strict=True):
                if own.category not in (faces, snapshot.category):
                    continue
                found = answers(snapshot, own.category, own.inputs, own.names, classes)
                if own.category == snapshot.category and found.subjects:
                    matrix.add(found)
                labels = own.labels.tolist() * len(found.subjects)
                tables.append(found.table.assign(condition=own.condition, label=labels))
        table = pd.concat(tables)
        table["correct"] = (table["response"] == table["label"]) & (
            table["response_category"] == table["category"]
        )
        order = {own["subject"]: n for n, own in enumerate(snapshot.subjects)}
        yield table.iloc[table["subject"].map(order).to_numpy().argsort(kind="stable")]
    for matrix in matrices:
        matrix.finish()


def confusions(responses: pd.DataFrame, faces: str) -> pd.Series:
    """Counts after training on objects."""
    return responses[responses["learnt"] != faces].groupby(_CELL).size()
