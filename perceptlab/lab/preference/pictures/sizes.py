"""Enlarging smooths a picture and so makes it cheap. A set must be enlarged alike, or not at all.

On photographs, a side of 99 pixels instead of 100 gains over 1 dB. Between pictures that are both
enlarged, each further 1% gains about 0.15 dB. A mask changes nothing, as the whole is resized.
"""

import math
from collections.abc import Mapping

import pandas as pd

from perceptlab.base.errors import InputError, list_some
from perceptlab.models.cost.scores import is_blank

SIZE_COLUMNS = ["square_side", "enlargement"]
_ALIKE = 1.03  # the largest ratio of two enlargements that count as the same


def refuse_mixed_sizes(
    measured: pd.DataFrame, checksums: Mapping[str, str], blank_below: float
) -> None:
    """`measured` has each picture's `sha256`, and `checksums` has those by the pictures' names."""
    pictures = pd.DataFrame(checksums.items(), columns=["image", "sha256"]).merge(measured)
    pictures = pictures[~is_blank(pictures, blank_below)].sort_values(["square_side", "image"])
    enlargement = pictures["enlargement"]
    is_enlarged = enlargement > 1
    if not is_enlarged.any():
        return
    if is_enlarged.all():
        is_enlarged = enlargement > _ALIKE * enlargement.min()
        if not is_enlarged.any():
            return
    names = list_some(pictures.loc[is_enlarged, "image"])
    largest_fitting = math.floor(pictures["square_side"].min())
    raise InputError(
        f"Some of cost.images would be enlarged more than the rest, and so rank as cheap: {names}. "
        f"Set cost.image_size to {largest_fitting}, or replace those with larger pictures."
    )
