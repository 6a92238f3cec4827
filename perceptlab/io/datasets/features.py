"""Read a data set that is rows of network inputs: a table, or a NumPy or MATLAB file."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from perceptlab.base import limits
from perceptlab.base.errors import InputError, list_some
from perceptlab.base.notes import READ, ROW, Note
from perceptlab.io.datasets.giveaways import find_giveaways
from perceptlab.io.datasets.labelled import LabelledRows, read_labelled_table, read_labels
from perceptlab.io.datasets.labelling import Entry
from perceptlab.io.datasets.matrices import read_matrix
from perceptlab.io.datasets.settings import ARRAY_ENDINGS, Source
from perceptlab.io.tables.cells import is_parsed, to_numbers
from perceptlab.io.tables.headers import canonical
from perceptlab.io.tables.table import Table

# Columns that name a row. They never reach the network.
_ROW_NAME_HEADERS = ("name", "id", "path", "file", "filename", "image", "index", "unnamed:_0")
_SORTED_DIGITS = 12  # Numbers in headers are padded to this length.
_LARGEST_FEATURE = 1e30


class Features(NamedTuple):
    entries: list[Entry]  # each row's name, label and split
    vectors: NDArray[np.float32]  # (rows, features)
    notes: list[Note]


def _natural_key(header: str) -> list[str]:
    """A key that sorts f2 before f10."""
    parts = re.split(r"(\d+)", canonical(header))
    return [part.zfill(_SORTED_DIGITS) if part.isdecimal() else part for part in parts]


def _holds_numbers(column: pd.Series) -> bool:
    """Whether most cells do. True and False may be meant as features, and so must be faults."""
    if is_parsed(column):
        return True
    is_value = to_numbers(column).notna() | column.str.lower().isin(["true", "false"])
    return bool(is_value.mean() >= 0.5)


def _feature_positions(table: Table) -> list[int]:
    """The columns of features, sorted by header so that two tables line up in any order."""
    text_positions = set(table.text_positions)
    positions = []
    for position, header in table.other_columns().items():
        if canonical(header) in _ROW_NAME_HEADERS:
            continue
        if position not in text_positions or _holds_numbers(table.cells[position]):
            positions.append(position)
    return sorted(positions, key=lambda position: _natural_key(table.headers[position]))


def _check_headers(table: Table, feature_positions: list[int]) -> None:
    headers = pd.Index([table.headers[position] for position in feature_positions])
    if headers.has_duplicates:
        raise InputError(
            f"{table.path} has the column {list_some(headers[headers.duplicated()])} twice. "
            "Rename or remove one."
        )
    for position, header in enumerate(table.headers):
        # Columns before the first header are row names.
        if not header and any(table.headers[:position]) and _holds_numbers(table.cells[position]):
            table.add_fault(
                table.cells.index[:1], "a column with values has no header. Give it one."
            )


def _read_feature_table(source: Source) -> LabelledRows:
    table = read_labelled_table(source.path, source, others_are_numbers=True)
    labels = read_labels(table)
    positions = _feature_positions(table)
    _check_headers(table, positions)
    values = table.matrix(positions)
    table.check()
    table.note_unused_columns(also_used=positions)
    return LabelledRows(labels, values, table.notes)


def _check_width(source: Source, width: int) -> None:
    if not 0 < width <= limits.INPUTS:
        raise InputError(
            f"{source.path} has {width:,} columns of numbers. It needs 1 to {limits.INPUTS:,}, "
            "each with a header."
        )


def _check_magnitudes(source: Source, vectors: NDArray[np.float64], rows: pd.Index) -> None:
    huge_rows = rows[np.abs(vectors).max(axis=1) > _LARGEST_FEATURE]
    if len(huge_rows):
        raise InputError(
            f"{source.path}, row {list_some(huge_rows)}: a feature is beyond 1e30. Correct it."
        )


def read_features(source: Source) -> Features:
    """The rows that have all their features, less any column that gives away the class."""
    if source.path.suffix.lower() in ARRAY_ENDINGS:
        labels, values, notes = read_matrix(source)
    else:
        labels, values, notes = _read_feature_table(source)
    labels = labels.assign(name=[f"item {number}" for number in range(1, len(labels) + 1)])
    _check_width(source, values.shape[1])

    has_gap = values.isna().any(axis=1)
    if has_gap.all():
        raise InputError(f"{source.path} has no row with all its features. Fill them in.")
    for row in values.index[has_gap]:
        notes.append(Note(source.place, ROW, str(row), "a feature is missing"))
    labels = labels[~has_gap]
    values = values[~has_gap]
    vectors = values.to_numpy()
    _check_magnitudes(source, vectors, values.index)

    giveaways = find_giveaways(vectors, labels["label"])
    for column, reason in giveaways.items():
        notes.append(Note(source.place, "column", values.columns[column], reason))
    vectors = np.delete(vectors, list(giveaways), axis=1).astype(np.float32, order="C")
    row_count, feature_count = vectors.shape
    _check_width(source, feature_count)

    summary = Note(source.place, READ, f"{row_count:,} rows of {feature_count:,} features")
    return Features(labels.to_dict("records"), vectors, [summary, *notes])
