"""A cohort's responses to the held-out images, item by item."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from perceptlab.io.datasets.settings import ORIGINAL
from perceptlab.lab.recognition.exports.dissimilarities import DissimilarityFile
from perceptlab.lab.recognition.exports.responses import collect_responses
from perceptlab.models.expertise.held_out import usable_rows
from perceptlab.models.expertise.settings import Scaling
from perceptlab.models.expertise.sources import Split, Vectors
from perceptlab.models.expertise.subjects import Subject
from perceptlab.models.expertise.training import Snapshot

_CONFUSION_KEYS = ["condition", "category", "label", "response_category", "response"]
_LONGEST_FILE_HINT = 80


class Items(NamedTuple):
    """The held-out images of one data set under one condition."""

    category: str
    condition: str
    names: list[str]
    labels: NDArray[np.str_]
    inputs: NDArray[np.floating]  # image x feature


def held_out_items(
    originals: Sequence[Vectors],
    splits: Sequence[Split],
    changed: Mapping[tuple[str, str], Vectors],
    scaling: Scaling,
) -> list[Items]:
    """The items of each original, and then of each changed version.

    `splits` follow the `originals`, and `changed` goes by data set and condition.
    """
    places = {dataset.name: place for place, dataset in enumerate(originals)}
    versions = {(dataset.name, ORIGINAL): dataset for dataset in originals}
    versions.update(changed)

    item_sets = []
    for (category, condition), version in versions.items():
        original = originals[places[category]]
        split = splits[places[category]]
        rows = usable_rows(original, split, version)
        held_out = version.select(rows, "test", split.projection, scaling)
        names = [version.entries[row]["name"] for row in rows]
        item_sets.append(Items(category, condition, names, held_out.labels, held_out.inputs))
    return item_sets


def response_tables(
    snapshots: Iterable[Snapshot],
    item_sets: Sequence[Items],
    classes: Mapping[str, Sequence[str]],
    folder: Path,
) -> Iterator[pd.DataFrame]:
    """A table for each batch of subjects, in which each subject's responses stand together.

    On the way, their dissimilarities are written to `folder`. `classes` has the faces first.
    """
    faces = next(iter(classes))
    item_sets = [items for items in item_sets if items.names]
    files = _create_dissimilarity_files(folder, item_sets)

    for subjects, batch in groupby(snapshots, lambda snapshot: snapshot.subjects):
        tables = []
        for snapshot in batch:
            for items, file in zip(item_sets, files, strict=True):
                if items.category not in (faces, snapshot.category):
                    continue
                responses = collect_responses(
                    snapshot, items.category, items.inputs, items.names, classes
                )
                if items.category == snapshot.category and responses.subjects:
                    file.add(responses.subjects, responses.hidden)
                labels = np.tile(items.labels, len(responses.subjects)).tolist()
                tables.append(responses.table.assign(condition=items.condition, label=labels))
        table = _with_correct(pd.concat(tables))
        yield _in_order_of(subjects, table)

    for file in files:
        file.finish()


def count_confusions(responses: pd.DataFrame, faces: str) -> pd.Series:
    """How often each class drew each response, after training on objects."""
    return responses[responses["learnt"] != faces].groupby(_CONFUSION_KEYS).size()


def total_confusions(counts: Sequence[pd.Series]) -> pd.DataFrame:
    """One table from the counts of several batches."""
    return pd.concat(counts).groupby(_CONFUSION_KEYS).sum().reset_index(name="count")


def _create_dissimilarity_files(
    folder: Path, item_sets: Sequence[Items]
) -> list[DissimilarityFile]:
    folder.mkdir()
    files = []
    for number, items in enumerate(item_sets, start=1):
        # The number keeps the files apart, whatever is left of the user's names.
        hint = re.sub(r"[^\w-]+", "_", f"{items.category}_{items.condition}", flags=re.ASCII)
        path = folder / f"rdm_{number:02}_{hint[:_LONGEST_FILE_HINT]}.hdf5"
        files.append(
            DissimilarityFile(path, items.names, items.labels, items.category, items.condition)
        )
    return files


def _with_correct(responses: pd.DataFrame) -> pd.DataFrame:
    right_label = responses["response"] == responses["label"]
    right_category = responses["response_category"] == responses["category"]
    return responses.assign(correct=right_label & right_category)


def _in_order_of(subjects: Sequence[Subject], responses: pd.DataFrame) -> pd.DataFrame:
    positions = {subject["subject"]: position for position, subject in enumerate(subjects)}
    order = responses["subject"].map(positions).to_numpy().argsort(kind="stable")
    return responses.iloc[order]
