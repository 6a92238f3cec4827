"""Read a data set that is rows of network inputs: a table, or a NumPy or MATLAB file."""

import re
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from perceptlab.base import limits
from perceptlab.base.errors import InputError, some
from perceptlab.base.notes import READ, Note
from perceptlab.io.datasets.labelled import classes, open_labelled
from perceptlab.io.datasets.matrices import Rows, from_arrays
from perceptlab.io.datasets.settings import ARRAYS, Source
from perceptlab.io.tables.cells import is_parsed, to_numbers
from perceptlab.io.tables.grids import plain

# Columns that name a row. They never reach the network.
_NAMING = ("name", "id", "path", "file", "filename", "image", "index", "unnamed:_0", "")


def _natural(name: str) -> list[str]:
    return [part.zfill(12) if part.isdecimal() else part for part in re.split(r"(\d+)", name)]


def _holds_numbers(column: pd.Series) -> bool:
    """Most cells do. True and False may be meant as features, so they are faults, not remarks."""
    return (
        is_parsed(column)
        or (to_numbers(column).notna() | column.str.lower().isin(["true", "false"])).mean() >= 0.5
    )


def _from_table(source: Source) -> Rows:
    table = open_labelled(source.path, source, numeric_rest=True)
    labelled, spelt = classes(table), list(map(plain, table.headers))
    worded = set(table.worded)
    others = (
        n for n, name in enumerate(spelt) if name not in _NAMING and n not in table.places.values()
    )
    # By header, so that two tables with the same columns in another order still line up.
    places = sorted(
        (n for n in others if n not in worded or _holds_numbers(table.cells[n])),
        key=lambda n: _natural(spelt[n]),
    )
    if (headers := pd.Index([table.headers[n] for n in places])).has_duplicates:
        raise InputError(
            f"{table.path} has the column {some(headers[headers.duplicated()])} twice. "
            "Rename or remove one."
        )
    for place, name in enumerate(spelt):
        if not name and any(spelt[:place]) and _holds_numbers(table.cells[place]):
            table.fault(table.cells.index[:1], "a column with values has no header. Give it one.")
    return labelled, table.matrix(places), table.finish("", places)[1:]


def _check_width(source: Source, width: int) -> None:
    if not 0 < width <= limits.INPUTS:
        raise InputError(
            f"{source.path} has {width:,} columns of numbers. It needs 1 to {limits.INPUTS:,}, "
            "each with a header."
        )


def _giveaways(values: NDArray[Any], labels: pd.Series) -> dict[int, str]:
    """The columns that would hand the network the answer, as they do in a table sorted by class."""
    classes, found = labels.factorize()[0], {}
    whole, first = (
        (np.trunc(values) == values).all(axis=0),
        np.unique(classes, return_index=True)[1],
    )
    for n in np.flatnonzero(whole).tolist():
        order = np.argsort(own := values[:, n])
        steps, moves = np.diff(own[order]), np.sign(np.diff(own))
        in_order = abs(moves.sum()) == len(steps)
        by_class = np.count_nonzero(np.diff(classes[order])) == len(first) - 1
        if (
            len(own) >= 4
            and steps.all()
            and ((steps == 1).all() or (len(own) >= 8 and (in_order or by_class)))
        ):
            found[n] = "it numbers the rows"
    for n in np.flatnonzero((values == values[first][classes]).all(axis=0)).tolist():
        levels = len(np.unique(values[first, n]))
        # A code for each class or, given enough rows to tell, a flag for some of them.
        flag = whole[n] and len(classes) >= 3 * len(first)
        if len(first) < len(classes) and levels > 1 and (levels == len(first) or flag):
            found[n] = "it repeats the label"
    return found


def read_features(source: Source) -> tuple[list[dict[str, str]], NDArray[np.float32], list[Note]]:
    """Each row's name, label and split, and its numbers."""
    labelled, values, notes = (
        from_arrays if source.path.suffix.lower() in ARRAYS else _from_table
    )(source)
    labelled = labelled.assign(name=[f"item {n}" for n in range(1, len(labelled) + 1)])
    _check_width(source, values.shape[1])
    gaps = values.isna().any(axis=1)
    notes += [
        Note(source.place, "row", str(row), "a feature is missing") for row in values.index[gaps]
    ]
    labelled, numbers = labelled[~gaps], values[~gaps].to_numpy()
    if gaps.all():
        raise InputError(f"{source.path} has no row with all its features. Fill them in.")
    if len(huge := values.index[~gaps][np.abs(numbers).max(axis=1) > 1e30]):
        raise InputError(f"{source.path}, row {some(huge)}: a feature is beyond 1e30. Correct it.")
    unfair = _giveaways(numbers, labelled["label"])
    notes += [Note(source.place, "column", values.columns[n], why) for n, why in unfair.items()]
    numbers = np.delete(numbers, list(unfair), axis=1).astype(np.float32, order="C")
    _check_width(source, numbers.shape[1])
    read = Note(source.place, READ, f"{len(numbers):,} rows of {numbers.shape[1]:,} features")
    return labelled.to_dict("records"), numbers, [read, *notes]
