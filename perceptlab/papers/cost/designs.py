"""The three experiments: their factors, and the contrasts on which bees were tested."""

from itertools import product
from typing import NamedTuple

# The levels of each experiment's two factors. A condition is one of each, joined by "_".
FACTORS = {
    "nectar_guides": (("radial", "concentric"), ("central", "peripheral")),
    "foliage": (("blue", "red"), ("plain", "leafy")),
    "symmetry": (("random", "1axis", "4axis"), ("low", "high")),
}


def conditions(experiment: str) -> list[str]:
    return ["_".join(levels) for levels in product(*FACTORS[experiment])]


class Contrast(NamedTuple):
    """The mean of the conditions `first`, minus the mean of `second`."""

    name: str
    first: tuple[str, ...]
    second: tuple[str, ...]
    bees: str = ""  # "first" or "neither", for the contrasts that count towards a model's fit


def _pair(first: str, second: str, bees: str = "") -> Contrast:
    return Contrast(f"{first} - {second}", (first,), (second,), bees)


_PLACES, _FREQUENCIES = FACTORS["nectar_guides"][1], FACTORS["symmetry"][1]
CONTRASTS = {
    "nectar_guides": [
        *(_pair(f"radial_{a}", f"concentric_{b}", "first") for a, b in product(_PLACES, _PLACES)),
        _pair("radial_central", "radial_peripheral", "neither"),
    ],
    "foliage": [
        Contrast("leafy - plain", ("blue_leafy", "red_leafy"), ("blue_plain", "red_plain")),
        _pair("blue_leafy", "red_leafy"),
        _pair("blue_plain", "red_plain"),
    ],
    "symmetry": [
        _pair(f"{more}_{frequency}", f"{fewer}_{frequency}", "first")
        for frequency in _FREQUENCIES
        for more, fewer in (("1axis", "random"), ("4axis", "1axis"))
    ],
}

# For each experiment, the effect of its first factor at one level of the second, minus the other.
INTERACTIONS = {
    "nectar_guides": ((("radial",), ("concentric",)), ("central", "peripheral")),
    "foliage": ((("blue",), ("red",)), ("leafy", "plain")),
    "symmetry": ((("1axis", "4axis"), ("random",)), ("high", "low")),
}
