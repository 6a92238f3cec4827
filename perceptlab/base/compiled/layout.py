"""Matrices in the shape that the vector kernels load from."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

LANES = 8
WIDE = 32  # For long loops: four independent chains of arithmetic keep the processor busy.
Matrix = NDArray[np.float32]


def padded(count: int, multiple: int = LANES) -> int:
    return -(-count // multiple) * multiple


def zeros(rows: int, columns: int, multiple: int = LANES) -> Matrix:
    """A matrix whose rows are whole vectors, none of which straddles a cache line."""
    width = padded(columns, multiple)
    memory = np.zeros(rows * width + 16, np.float32)
    return np.ndarray((rows, width), np.float32, memory, -memory.ctypes.data % 64)


def matrix(values: NDArray[Any], multiple: int = LANES) -> Matrix:
    """A copy of `values`, with zeros after each row."""
    result = zeros(values.shape[0], values.shape[1], multiple)
    result[:, : values.shape[1]] = values
    return result
