"""Whether scores could have shown an effect at all. If not, they support no verdict.

Each check gives a sentence that starts with `description`, or an empty string if all is well.
"""

import math

import numpy as np

from perceptlab.evidence.estimates import Floats
from perceptlab.evidence.settings import Instrument


def ceiling(description: str, scores: Floats, limits: Instrument) -> str:
    """Check that the scores have room to rise."""
    if not limits.check:
        return ""
    median = np.median(scores)
    if median >= limits.ceiling:
        return f"{description} are at the ceiling: their median is {median:.2f}."
    return ""


def floor(
    description: str, scores: Floats, limits: Instrument, chance: float, nearest: float = math.nan
) -> str:
    """Check that the scores are clear of chance, and not far below a simple classifier's.

    `nearest` is what the nearest class mean scores on the same images.
    """
    if not limits.check:
        return ""
    mean = scores.mean()
    gain = mean - chance
    if gain < limits.floor * (1 - chance):
        return f"{description} are at the floor: {mean:.2f}, where chance is {chance:.2f}."
    if gain < limits.learnt * (nearest - chance):
        return f"{description} are {mean:.2f}, far below a nearest-mean classifier's {nearest:.2f}."
    return ""
