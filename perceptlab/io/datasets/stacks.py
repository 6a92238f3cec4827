"""Read chosen rows of features from a file's arrays, a few at a time."""

import math
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import issparse

from perceptlab.base import limits
from perceptlab.base.errors import InputError
from perceptlab.io.datasets.pooling import pool
from perceptlab.io.datasets.variables import Variable, Variables

_VALUES_AT_ONCE = 2_000_000


class Stack(NamedTuple):
    """An array of one shape for each picture."""

    length: int
    item_shape: tuple[int, ...]  # without axes of length 1
    read: Callable[[NDArray[np.intp]], NDArray[np.float32]]  # the items at some rising positions

    def is_pooled(self, most_values: int) -> bool:
        return len(self.item_shape) > 1 and math.prod(self.item_shape) > most_values


def _as_floats(values: Any) -> NDArray[np.float32]:
    dense = values.toarray() if issparse(values) else np.asarray(values)
    with np.errstate(over="ignore"):  # What becomes infinite is refused later, with its row.
        return dense.astype(np.float32, casting="same_kind", copy=False)


def stack_of_matrix(matrix: Variable, count: int) -> Stack | None:
    """The `count` items along the first axis or, as in MATLAB, the last, if either fits."""
    ends = 0, len(matrix.shape) - 1
    axis = next((axis for axis in ends if matrix.shape[axis] == count), None)
    if axis is None or count == 0:
        return None
    other_axes = [length for other, length in enumerate(matrix.shape) if other != axis]
    load = cache(matrix.load)

    def read(positions: NDArray[np.intp]) -> NDArray[np.float32]:
        index = [slice(None)] * len(matrix.shape)
        index[axis] = slice(positions[0], positions[-1] + 1)
        items = np.moveaxis(_as_floats(load()[tuple(index)]), axis, 0)
        return np.asarray(items[positions - positions[0]])

    return Stack(count, tuple(length for length in other_axes if length != 1), read)


def stack_of_variables(variables: Variables, path: Path) -> Stack:
    """A variable for each picture."""
    first_name, first = next(iter(variables.items()))
    for name, variable in variables.items():
        if variable.item_shape != first.item_shape:
            raise InputError(
                f"In {path}, `{first_name}` has the shape {first.shape}, but `{name}` has "
                f"{variable.shape}. Give all the pictures features of one shape."
            )
    items = list(variables.values())

    def read(positions: NDArray[np.intp]) -> NDArray[np.float32]:
        return np.stack([_as_floats(items[position].load()[...]).ravel() for position in positions])

    return Stack(len(items), first.item_shape, read)


def _to_rows(items: NDArray[np.float32], stack: Stack, most_values: int) -> NDArray[np.float32]:
    if not stack.is_pooled(most_values):
        return items.reshape(len(items), -1)
    return pool(items.reshape(len(items), *stack.item_shape), len(items), most_values)


def _find_width(stack: Stack, most_values: int, path: Path) -> int:
    """The number of features in a row. What is over a limit is refused before it is read."""
    width = math.prod(stack.item_shape)
    if stack.is_pooled(most_values) and width <= limits.PIXELS:
        blank = np.broadcast_to(np.float32(0), (1, *stack.item_shape))
        width = pool(blank, 1, most_values).shape[1]
    if stack.length > limits.TABLE_ROWS or width > limits.INPUTS:
        raise InputError(
            f"{path} has {stack.length:,} rows of {width:,} features, which is over the limit of "
            f"{limits.TABLE_ROWS:,} rows or {limits.INPUTS:,} features. Use a part of it."
        )
    if stack.length * width > limits.SET_PIXELS:
        raise InputError(
            f"{path} is over the limit of {limits.SET_PIXELS:,} values. Use a part of it."
        )
    return width


def read_rows(
    stack: Stack, positions: NDArray[np.intp], most_values: int, path: Path
) -> NDArray[np.float32]:
    """The items at these rising positions, in the shape (rows, features)."""
    rows = np.empty((len(positions), _find_width(stack, most_values, path)), np.float32)
    if not rows.size:
        return rows
    items_at_once = max(_VALUES_AT_ONCE // math.prod(stack.item_shape), 1)
    block_starts = np.flatnonzero(np.diff(positions // items_at_once)) + 1
    for block in np.split(np.arange(len(positions)), block_starts):
        rows[block] = _to_rows(stack.read(positions[block]), stack, most_values)
    return rows
