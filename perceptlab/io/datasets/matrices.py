"""Read features and their labels from a NumPy, MATLAB or HDF5 file."""

import math
import posixpath
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from perceptlab.base import limits
from perceptlab.base.errors import InputError, list_some
from perceptlab.base.notes import READ, ROW, Note
from perceptlab.io.datasets import joining
from perceptlab.io.datasets.labelled import (
    LabelledRows,
    is_name_header,
    read_labelled_table,
    read_labels,
)
from perceptlab.io.datasets.labelling import SPLITS, VALIDATION
from perceptlab.io.datasets.settings import Source
from perceptlab.io.datasets.stacks import Stack, read_rows, stack_of_matrix, stack_of_variables
from perceptlab.io.datasets.variables import Variable, Variables, open_variables
from perceptlab.io.tables.cells import is_missing_name
from perceptlab.io.tables.table import Table

_USUAL_LABEL_NAMES = ["label", "labels", "y"]


class _Labelled(NamedTuple):
    stack: Stack
    labels: pd.DataFrame  # label and split of the usable items, by their positions in the stack
    notes: list[Note]


# Each `_pop` function takes what it uses out of the variables, so that the rest can be named.


def _find_variable(variables: Variables, wanted: Sequence[str], path: Path) -> str | None:
    """The variable with the first of these names that any has, in any letter case and group."""
    for wanted_name in map(str.lower, wanted):
        names = [name for name in variables if name.lower() == wanted_name]
        names = names or [name for name in variables if name.lower().endswith(f"/{wanted_name}")]
        if len(names) > 1:
            raise InputError(f"{path} holds {list_some(names)}. Keep one, or join them.")
        if names:
            return names[0]
    return None


def _pop_matrix(variables: Variables, path: Path) -> Variable:
    """The variable that holds the features."""
    matrices = {
        name: variable
        for name, variable in variables.items()
        if variable.holds_numbers and len(variable.shape) >= 2
    }
    if name := _find_variable(matrices, ["features"], path):
        return variables.pop(name)
    # MATLAB gives even a list of numbers two axes.
    names = [name for name in matrices if len(matrices[name].item_shape) >= 2] or list(matrices)
    if len(names) != 1:
        held = list_some(variables) or "nothing"
        raise InputError(
            f"{path} needs one matrix of numbers, or one named `features`, or a variable for each "
            f"picture that a table of `labels` names. It holds: {held}."
        )
    return variables.pop(names[0])


def _stack(matrix: Variable, count: int, path: Path, counted: str = "labels") -> Stack:
    if stack := stack_of_matrix(matrix, count):
        return stack
    raise InputError(
        f"{path} has the shape {matrix.shape}, but there are {count:,} {counted}. "
        "Give one for each row."
    )


def _read_list(variable: Variable, path: Path) -> pd.Series:
    if math.prod(variable.shape) > limits.TABLE_ROWS:
        raise InputError(
            f"{path} is over the limit of {limits.TABLE_ROWS:,} rows. Use a part of it."
        )
    return variable.text()


def _pop_with_labels(variables: Variables, source: Source) -> _Labelled:
    """The features of a file that also holds their labels, and any splits."""
    wanted = [source.columns.label] if source.columns.label else _USUAL_LABEL_NAMES
    label_name = _find_variable(variables, wanted, source.path)
    if not label_name:
        raise InputError(
            f"{source.path} holds no `{wanted[0]}`. Add one, or name a table with that column in "
            "the data set's `labels`."
        )
    labels = _read_list(variables.pop(label_name), source.path)

    splits = pd.Series("", index=labels.index)
    if split_name := _find_variable(variables, [source.columns.split or "split"], source.path):
        splits = _read_list(variables.pop(split_name), source.path).str.lower()
    if len(splits) != len(labels) or not splits.isin(["", *SPLITS]).all():
        raise InputError(f"In {source.path}, `split` needs train, test or val for each label.")

    rows = pd.DataFrame({"label": labels, "split": [SPLITS.get(split, "") for split in splits]})
    is_unused = is_missing_name(labels) | (rows["split"] == VALIDATION)
    notes = [
        Note(source.place, ROW, str(position + 1), "no label, or for validation")
        for position in labels.index[is_unused]
    ]
    stack = _stack(_pop_matrix(variables, source.path), len(labels), source.path)
    return _Labelled(stack, rows[~is_unused], notes)


def _name_lists(variables: Variables, matrix: Variable, path: Path) -> dict[str, pd.Series]:
    """The variables that could name the matrix's rows."""
    lists = {}
    for name, variable in variables.items():
        if len(variable.item_shape) != 1:
            continue
        fits = variable.item_shape[0] in (matrix.shape[0], matrix.shape[-1])
        says_so = is_name_header(posixpath.basename(name))
        # Names that do not fit are kept, to be refused: the rows may not be in the labels' order.
        if (fits and says_so) or (not variable.holds_numbers and (fits or says_so)):
            lists[name] = _read_list(variable, path)
    return lists


def _pair_by_position(table: Table, matrix: Variable, source: Source) -> _Labelled:
    all_rows = table.cells.index
    counted = "labels"
    if source.labels and source.labels.where:
        counted = "labels after `where`, and no names on both sides to join them by"
    stack = _stack(matrix, len(all_rows), source.path, counted)
    labels = read_labels(table)
    labels = labels.set_axis(all_rows.get_indexer(labels.index))
    summary = (
        f"{len(all_rows):,} labels, paired with the features by position, so check that both are "
        "in the same order"
    )
    return _Labelled(stack, labels, table.finish(summary))


def _join_by_name(table: Table, stack: Stack, join: joining.Join, source: Source) -> _Labelled:
    labels = read_labels(table)
    positions = joining.read_positions(table, join, source.path)
    labels = labels.loc[positions.index].set_axis(pd.Index(positions)).sort_index()
    notes = table.finish(f"{len(labels):,} labels, joined to the features by name")
    for position in join.names.index.difference(labels.index):
        row = f"{position + 1} ('{join.names[position]}')"
        notes.append(Note(source.place, ROW, row, "no label, or for validation"))
    return _Labelled(stack, labels, notes)


def _pop_pictures(variables: Variables, table: Table, source: Source) -> _Labelled | None:
    """The features of a file that has a variable for each picture that the table names."""
    names = sorted(name for name, variable in variables.items() if variable.holds_numbers)
    join = joining.find_join(table, {"": pd.Series(names, dtype=str)}, source.path)
    if len(names) < 2 or not join:
        return None
    # Other variables, such as the number of a layer, are no pictures.
    listed = {
        name for cell in table.cells[join.column] for name in join.pictures.matches(str(cell))
    }
    shapes = {variables[name].item_shape for name in listed}
    pictures = {name: variables.pop(name) for name in names if variables[name].item_shape in shapes}
    join = join._replace(names=pd.Series(list(pictures), dtype=str))
    return _join_by_name(table, stack_of_variables(pictures, source.path), join, source)


def _pop_for_table(variables: Variables, table: Table, source: Source) -> _Labelled:
    """The features that go with a table of labels."""
    if pictures := _pop_pictures(variables, table, source):
        return pictures
    matrix = _pop_matrix(variables, source.path)
    join = joining.find_join(table, _name_lists(variables, matrix, source.path), source.path)
    if not join or joining.repeats_in_order(table, join):
        return _pair_by_position(table, matrix, source)
    del variables[join.variable]
    stack = _stack(matrix, len(join.names), source.path, f"names in `{join.variable}`")
    return _join_by_name(table, stack, join, source)


def read_matrix(source: Source, most_values: int) -> LabelledRows:
    """The file's rows that have labels. Maps or tokens are pooled to `most_values` if over it."""
    table = None
    if source.label_table:
        table = read_labelled_table(source.label_table, source, optional=["path"])
    with open_variables(source.path) as variables:
        if table:
            stack, labels, notes = _pop_for_table(variables, table, source)
        else:
            stack, labels, notes = _pop_with_labels(variables, source)
        values = read_rows(stack, labels.index.to_numpy(), most_values, source.path)

    if stack.is_pooled(most_values):
        shape = " x ".join(map(str, stack.item_shape))
        notes.append(Note(source.place, READ, f"{shape} values a picture, pooled as a layer's are"))
    notes += [Note(source.place, "column", name, "not used") for name in variables]
    headers = [f"number {position + 1}" for position in range(values.shape[1])]
    return LabelledRows(labels.set_axis(labels.index + 1), values, headers, notes)
