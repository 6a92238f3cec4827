"""Whether scores could have shown an effect at all. If not, they support no verdict."""

import math

import numpy as np

from perceptlab.evidence.estimates import Array
from perceptlab.evidence.settings import Instrument


def ceiling(what: str, scores: Array, limits: Instrument) -> str:
    if limits.check and (middle := np.median(scores)) >= limits.ceiling:
        return f"{what} are at the ceiling: their median is {middle:.2f}."
    return ""


def floor(
    what: str, scores: Array, limits: Instrument, chance: float, nearest: float = math.nan
) -> str:
    """`nearest` is what the nearest class mean scores on the same images."""
    gain = (score := scores.mean()) - chance
    if limits.check and gain < limits.floor * (1 - chance):
        return f"{what} are at the floor: {score:.2f}, where chance is {chance:.2f}."
    if limits.check and gain < limits.learnt * (nearest - chance):
        return f"{what} are {score:.2f}, far below a nearest-mean classifier's {nearest:.2f}."
    return ""
