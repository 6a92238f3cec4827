"""Read a data set that is rows of network inputs: a table, or a file of arrays."""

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
from perceptlab.io.datasets.settings import Source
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
    table = read_labelled_table(source.table, source, others_are_numbers=True)
    labels = read_labels(table)
    positions = _feature_positions(table)
    _check_headers(table, positions)
    values = table.matrix(positions)
    table.check()
    table.note_unused_columns(also_used=positions)
    labels = labels.rename(index=table.origins.in_table)  # as messages give the rows
    return LabelledRows(labels, values.to_numpy(), list(values.columns), table.notes)


def _check_width(source: Source, width: int) -> None:
    if not 0 < width <= limits.INPUTS:
        raise InputError(
            f"{source.path} has {width:,} columns of numbers. It needs 1 to {limits.INPUTS:,}, "
            "each with a header."
        )


def _find_gaps(source: Source, values: NDArray[np.floating], rows: pd.Index) -> NDArray[np.bool_]:
    """Which rows lack a feature. A row with a huge one is refused."""
    magnitudes = np.maximum(values.max(axis=1), -values.min(axis=1))  # NaN, if there is a gap
    has_gap = np.isnan(magnitudes)
    if has_gap.all():
        raise InputError(f"{source.path} has no row with all its features. Fill them in.")
    huge_rows = rows[magnitudes > _LARGEST_FEATURE]
    if len(huge_rows):
        raise InputError(
            f"{source.path}, row {list_some(huge_rows)}: a feature is beyond 1e30. Correct it."
        )
    return np.asarray(has_gap)


def _keep(
    values: NDArray[np.floating], rows: NDArray[np.intp], columns: NDArray[np.intp]
) -> NDArray[np.floating]:
    """Move these rows and columns to the front of the array's memory, to need no second copy."""
    if (len(rows), len(columns)) == values.shape:
        return values
    kept = values.ravel()[: len(rows) * len(columns)].reshape(len(rows), len(columns))
    for position, row in enumerate(rows):
        kept[position] = values[row, columns]
    return kept


def read_features(source: Source, most_values: int = limits.INPUTS) -> Features:
    """The rows that have all their features, less any column that gives away the class.

    Maps or tokens with more than `most_values` for a picture are pooled, as a timm layer's are.
    """
    if source.holds_arrays:
        labels, values, headers, notes = read_matrix(source, most_values)
    else:
        labels, values, headers, notes = _read_feature_table(source)
    labels = labels.assign(name=[f"item {number}" for number in range(1, len(labels) + 1)])
    _check_width(source, len(headers))
    values = np.require(values, requirements=["C", "WRITEABLE"])
    columns = np.arange(len(headers))

    has_gap = _find_gaps(source, values, labels.index)
    for row in labels.index[has_gap]:
        notes.append(Note(source.place, ROW, str(row), "a feature is missing"))
    labels = labels[~has_gap]
    values = _keep(values, np.flatnonzero(~has_gap), columns)

    giveaways = find_giveaways(values, labels["label"])
    for column, reason in giveaways.items():
        notes.append(Note(source.place, "column", headers[column], reason))
    values = _keep(values, np.arange(len(values)), np.delete(columns, list(giveaways)))
    row_count, feature_count = values.shape
    _check_width(source, feature_count)

    summary = Note(source.place, READ, f"{row_count:,} rows of {feature_count:,} features")
    vectors = values.astype(np.float32, copy=False)
    return Features(labels.to_dict("records"), vectors, [summary, *notes])
