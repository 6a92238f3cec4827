"""A name for an item by its values."""

import hashlib
from typing import Any

from numpy.typing import NDArray


def fingerprint(values: NDArray[Any]) -> str:
    """Names a picture by what a model sees of it, so that its file cannot matter."""
    return hashlib.sha256(values.tobytes()).hexdigest()[:32]
