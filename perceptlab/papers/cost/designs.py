"""The three experiments: their factors, and the contrasts on which bees were tested."""

from itertools import product
from typing import NamedTuple


class Factors(NamedTuple):
    """The levels of an experiment's two factors. A condition is one of each, joined by "_"."""

    first: tuple[str, ...]
    second: tuple[str, ...]


class Contrast(NamedTuple):
    """The mean of the conditions `first`, minus the mean of `second`."""

    name: str
    first: tuple[str, ...]
    second: tuple[str, ...]
    bees: str = ""  # "first" or "neither", for the contrasts that count towards a model's fit


class Interaction(NamedTuple):
    """An effect of the first factor at one level of the second, less that effect at another.

    The effect is the mean of the levels `plus`, minus the mean of the levels `minus`.
    """

    plus: tuple[str, ...]
    minus: tuple[str, ...]
    at: str
    less_at: str


def _pair(first: str, second: str, bees: str = "") -> Contrast:
    return Contrast(f"{first} - {second}", (first,), (second,), bees)


FACTORS = {
    "nectar_guides": Factors(("radial", "concentric"), ("central", "peripheral")),
    "foliage": Factors(("blue", "red"), ("plain", "leafy")),
    "symmetry": Factors(("random", "1axis", "4axis"), ("low", "high")),
}

LEAFY_LESS_PLAIN = Contrast(
    "leafy - plain", ("blue_leafy", "red_leafy"), ("blue_plain", "red_plain")
)
BLUE_LESS_RED_ON_FOLIAGE = _pair("blue_leafy", "red_leafy")

CONTRASTS = {
    "nectar_guides": [
        _pair("radial_central", "concentric_central", bees="first"),
        _pair("radial_central", "concentric_peripheral", bees="first"),
        _pair("radial_peripheral", "concentric_central", bees="first"),
        _pair("radial_peripheral", "concentric_peripheral", bees="first"),
        _pair("radial_central", "radial_peripheral", bees="neither"),
    ],
    "foliage": [
        LEAFY_LESS_PLAIN,
        BLUE_LESS_RED_ON_FOLIAGE,
        _pair("blue_plain", "red_plain"),
    ],
    "symmetry": [
        _pair("1axis_low", "random_low", bees="first"),
        _pair("4axis_low", "1axis_low", bees="first"),
        _pair("1axis_high", "random_high", bees="first"),
        _pair("4axis_high", "1axis_high", bees="first"),
    ],
}

INTERACTIONS = {
    "nectar_guides": Interaction(("radial",), ("concentric",), at="central", less_at="peripheral"),
    "foliage": Interaction(("blue",), ("red",), at="leafy", less_at="plain"),
    "symmetry": Interaction(("1axis", "4axis"), ("random",), at="high", less_at="low"),
}

# Where a table or a claim names an experiment, this stands for the three together.
ALL_EXPERIMENTS = "all"
PATTERN_PREFIX = "generated_"


def conditions(experiment: str) -> list[str]:
    return ["_".join(levels) for levels in product(*FACTORS[experiment])]


def pattern_name(condition: str, index: int) -> str:
    """The name of a drawn pattern. The index counts from 0, and the name from 1."""
    return f"{PATTERN_PREFIX}{condition}_{index + 1:05}"
