"""A name for an item by its values."""

import hashlib

import numpy as np
from numpy.typing import NDArray

_HEX_DIGITS = 32


def fingerprint(values: NDArray[np.generic]) -> str:
    """Name a picture by what a model sees of it, so that its file cannot matter."""
    return hashlib.sha256(values.tobytes()).hexdigest()[:_HEX_DIGITS]
