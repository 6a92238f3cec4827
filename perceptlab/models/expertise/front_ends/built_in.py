"""The front ends that need no weights. To add one, write a function and enter it in FRONT_ENDS.

Planning reads the table's names, so NumPy is imported only inside the functions.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

from perceptlab.models.expertise.front_ends.settings import BuiltIn

if TYPE_CHECKING:  # Planning reads this file, and must not import NumPy.
    import numpy as np
    from numpy.typing import NDArray

_WHITE = 65535

# From an array of grey images (image x row x column, 0 to 65,535) to one of image x band x value.
# Each band gets a PCA of its own.
Extract = Callable[["NDArray[np.unsignedinteger]"], "NDArray[np.floating]"]


def gabor(settings: BuiltIn) -> Extract:
    """The paper's Gabor magnitudes, with a band for each scale."""
    from perceptlab.models.expertise.gabor import Bank

    return Bank(settings.size, settings.gabor)


def pixels(settings: BuiltIn) -> Extract:
    """The pixels themselves, from 0 to 1, as a single band."""
    return lambda images: images.reshape(len(images), 1, -1).astype("float32") / _WHITE


FRONT_ENDS: dict[str, Callable[[BuiltIn], Extract]] = {"gabor": gabor, "pixels": pixels}
