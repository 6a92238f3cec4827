"""Read a table that lists the pictures of a data set, with their labels and conditions."""

import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import combinations
from pathlib import PurePosixPath
from typing import NamedTuple

import pandas as pd

from perceptlab.base.errors import list_some
from perceptlab.base.notes import READ, Note
from perceptlab.io.datasets.labelled import read_labelled_table, read_labels
from perceptlab.io.datasets.labelling import Entry
from perceptlab.io.datasets.settings import ORIGINAL, Source
from perceptlab.io.tables.manifest_columns import find_files, read_conditions, read_paths
from perceptlab.io.tables.table import Table

# The least that the memory test needs.
_FEWEST_IDENTITIES = 3
_FEWEST_PICTURES = 4  # of each identity

Words = tuple[str, ...]


class _Likeness(NamedTuple):
    """How well a changed picture's path matches an original's. Words count before folders."""

    shared_words: int
    shared_folders: int


def _words(path: str) -> Words:
    """The runs of letters and of digits in a file's name, without leading zeros."""
    stem = PurePosixPath(path).stem.casefold()
    return tuple(word.lstrip("0") for word in re.findall(r"\d+|[^\W\d_]+", stem))


def _folders(path: str) -> set[str]:
    return set(PurePosixPath(path).parent.parts)


def _likeliest_originals(path: str, originals: Mapping[Words, list[str]]) -> list[str]:
    """The best matches among the originals whose words all appear in a row in this file's name."""
    words = _words(path)
    folders = _folders(path)
    likenesses = {}
    for start, stop in combinations(range(len(words) + 1), 2):
        for original in originals.get(words[start:stop], ()):
            likenesses[original] = _Likeness(stop - start, len(folders & _folders(original)))
    best = max(likenesses.values(), default=None)
    return [original for original, likeness in likenesses.items() if likeness == best]


def _originals_by_name(table: Table, originals: pd.DataFrame, changed: pd.DataFrame) -> pd.Series:
    """For each changed picture, the original of its label whose file name is part of its own."""
    by_label: dict[str, dict[Words, list[str]]] = defaultdict(lambda: defaultdict(list))
    for original in originals.itertuples():
        by_label[original.label][_words(original.name)].append(original.name)

    matches = {}
    for picture in changed.itertuples():
        candidates = _likeliest_originals(picture.name, by_label[picture.label])
        if len(candidates) > 1:
            table.add_fault(
                [picture.Index],
                f"this could be made from {list_some(candidates)}. "
                "Say which, in a column `original`.",
            )
        matches[picture.Index] = candidates[0] if candidates else ""
    return pd.Series(matches, dtype=str)


def _find_originals(table: Table, entries: pd.DataFrame) -> pd.Series:
    """The picture that each changed one was made from, where the table shows that."""
    is_original = entries["condition"] == ORIGINAL
    if not table.has_column("original"):
        changed = entries[~is_original & (entries["split"] != "test")]
        return _originals_by_name(table, entries[is_original], changed)
    stated = read_paths(table, "original")
    is_known = stated.isin(entries["name"][is_original])
    unknown = stated[~is_original & (stated != "") & ~is_known]
    table.add_fault(
        unknown.index, "original is '" + unknown + "'. Write the path of a row with no condition."
    )
    return stated


def _check_memory_test(table: Table, condition: str, labels: pd.Series) -> None:
    counts = labels.value_counts()
    if len(counts) >= _FEWEST_IDENTITIES and counts.min() >= _FEWEST_PICTURES:
        return
    tally = list_some(f"{label} has {count}" for label, count in counts.sort_values().items())
    table.add_fault(
        labels.index[:1],
        f"the condition '{condition}' has only new identities, so it takes the memory test. That "
        f"needs {_FEWEST_IDENTITIES} of them, with {_FEWEST_PICTURES} pictures each, but {tally}.",
    )


def _check_condition(
    table: Table, condition: str, pictures: pd.DataFrame, trained_labels: pd.Series
) -> None:
    """A condition shows only identities that were trained on, or only new ones. Note which."""
    new_labels = pictures["label"][~pictures["label"].isin(trained_labels)]
    noun = "picture" if len(pictures) == 1 else "pictures"
    summary = f"{len(pictures):,} test {noun} under '{condition}'"
    if new_labels.empty:
        linked_count = (pictures["original"] != "").sum()
        table.add_note(READ, f"{summary}, {linked_count:,} of them named after another")
    elif len(new_labels) == len(pictures):
        _check_memory_test(table, condition, new_labels)
        table.add_note(READ, f"{summary}, of new identities, for the memory test")
    else:
        table.add_fault(
            new_labels.index,
            f"the condition '{condition}' has trained labels, and also "
            f"{list_some(new_labels.unique())}. Correct those or, if they are new identities, "
            "give them a condition of their own.",
        )


def _resolve_conditions(table: Table, splits: pd.Series) -> pd.Series:
    """Each row's condition. If every row has one, the one that is trained on is the original."""
    conditions = read_conditions(table)
    is_original = conditions.str.lower().isin(["", ORIGINAL])
    if not conditions.empty and not is_original.any():
        trained_conditions = conditions[splits == "train"].unique()
        if len(trained_conditions) != 1:
            table.add_fault(
                conditions.index[:1],
                "every picture has a condition. Leave it empty for those that the networks learn "
                "from or, if the column means something else, rename it.",
            )
            table.check()
        is_original = conditions == trained_conditions[0]
    table.leave_out(
        ~is_original & (splits == "train"), "a condition's pictures are never trained on"
    )
    return conditions.mask(is_original, ORIGINAL)[table.cells.index]


def read_manifest(source: Source) -> tuple[list[Entry], list[Note]]:
    """Each image's name, label, split, file, mask file and condition, with the originals first.

    A picture under a condition also has the name of its `original`, which may be empty. It
    is `declared_new` if it was left empty in a column of that name.
    """
    table = read_labelled_table(
        source.table, source, required=["path"], optional=["mask", "condition", "original"]
    )
    table.leave_out_unnamed("path")
    labels = read_labels(table, split_is_optional=read_conditions(table) != "")
    conditions = _resolve_conditions(table, labels["split"])
    entries = labels.loc[conditions.index].assign(
        name=read_paths(table, "path"),
        file=find_files(table, "path"),
        mask=find_files(table, "mask"),
        condition=conditions,
    )
    entries = entries.assign(original=_find_originals(table, entries)).fillna("")

    is_original = conditions == ORIGINAL
    originals = entries[is_original].drop(columns="original")
    changed = entries[~is_original]
    is_declared_new = (changed["original"] == "") & table.has_column("original")
    changed = changed.assign(declared_new=is_declared_new.map({True: "yes", False: ""}))
    for condition, pictures in changed.groupby("condition", sort=False):
        _check_condition(table, condition, pictures, originals["label"])
    notes = table.finish(f"{len(entries):,} rows")
    return originals.to_dict("records") + changed.to_dict("records"), notes
