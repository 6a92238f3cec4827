"""Read pictures as the workflow does."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from perceptlab.config.resolving import defaults, resolve
from perceptlab.io.images import arguments, framing
from perceptlab.io.images.decode import Depth
from perceptlab.io.images.settings import ColourProfiles

Picture = str | Path | Image.Image | NDArray[Any]
DEFAULT_PROFILES: ColourProfiles = defaults()["colour_profiles"]


def checked_depth(bit_depth: int | None) -> Depth:
    """The argument `bit_depth`, once it has passed the config's own check."""
    config = resolve({"cost": {"bit_depth": bit_depth}})
    return Depth(config.cost.bit_depth, "bit_depth")


def _checked_size(size: int) -> int:
    # The smallest Gabor bank fits any image, so only the size itself can be refused.
    smallest_bank = {"scales": 1, "grid": 1}
    config = resolve({"expertise": {"image_size": size, "gabor": smallest_bank}})
    return config.expertise.image_size


def load_image(
    path: str | Path,
    size: int = defaults()["expertise"]["image_size"],
    bit_depth: int | None = None,
    *,
    colour_profiles: ColourProfiles = DEFAULT_PROFILES,
) -> NDArray[np.float32]:
    """Read a picture as the expertise model sees it: grey, and padded to a square.

    Parameters
    ----------
    path : str or Path
        The picture's file, in any format that the workflow reads.
    size : int, default=64
        Pixels a side. The picture's longer side is resized to this, and the padding continues
        its background.
    bit_depth : int, optional
        The bits that a 16-bit file really uses, such as 10 or 12.
    colour_profiles : {"convert", "ignore"}, default="convert"
        Whether a picture that declares a colour profile or a gamma, other than sRGB or 2.2, is
        brought to sRGB.

    Returns
    -------
    image : ndarray of float32, shape (size, size)
        Grey values from 0 to 1.

    Raises
    ------
    InputError
        If the file is missing, damaged, too large or under 8 pixels a side, or if a setting
        is out of range.

    Examples
    --------
    >>> from PIL import Image
    >>> from perceptlab.api import load_image
    >>> Image.new("RGB", (120, 80), "white").save("white.png")
    >>> image = load_image("white.png", size=32)
    >>> image.shape
    (32, 32)
    >>> print(f"{image.mean():.2f}")
    1.00
    """
    size = _checked_size(size)
    profiles = resolve({"colour_profiles": colour_profiles}).colour_profiles
    picture, name = arguments.as_picture(
        path, framing.pixels_needed(size), checked_depth(bit_depth), profiles
    )
    grey, inside = framing.grey_and_object(picture, None, name)
    return framing.pad_to_square(grey, inside, size)
