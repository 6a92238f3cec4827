"""Matrices in the shape that the vector kernels load from."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

LANES = 8
WIDE = 32  # For long loops: four independent chains of arithmetic keep the processor busy.
Matrix = NDArray[np.float32]

_CACHE_LINE_BYTES = 64
_CACHE_LINE_FLOATS = 16


def padded(count: int, multiple: int = LANES) -> int:
    """`count`, rounded up to a multiple."""
    return (count + multiple - 1) // multiple * multiple


def zeros(rows: int, columns: int, multiple: int = LANES) -> Matrix:
    """A matrix whose rows are whole vectors, none of which straddles a cache line."""
    width = padded(columns, multiple)
    memory = np.zeros(rows * width + _CACHE_LINE_FLOATS, np.float32)
    bytes_to_next_line = -memory.ctypes.data % _CACHE_LINE_BYTES
    return np.ndarray((rows, width), np.float32, buffer=memory, offset=bytes_to_next_line)


def matrix(values: NDArray[Any], multiple: int = LANES) -> Matrix:
    """A copy of `values`, with zeros after each row."""
    rows, columns = values.shape
    result = zeros(rows, columns, multiple)
    result[:, :columns] = values
    return result
