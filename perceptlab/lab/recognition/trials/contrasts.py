"""Which conditions to set against which: pairs of them, main effects and two-way interactions."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

import pandas as pd

from perceptlab.evidence.pairs import pairs_to_contrast

_FACTOR = "factor_"
_KINDS = {1: "main effect", 2: "interaction"}  # by the number of factors


class Contrast(NamedTuple):
    """The sum of some conditions' accuracies, each times its sign, over `repeats`."""

    name: str
    kind: str
    signs: dict[str, int]  # by condition
    repeats: int = 1  # It is a mean over so many combinations of the other factors.


def plan_contrasts(trials: pd.DataFrame) -> list[Contrast]:
    """The interactions come first, then the main effects, then the pairs of conditions."""
    factors = [column for column in trials if column.startswith(_FACTOR)]
    design = trials.drop_duplicates("condition").set_index("condition")[factors]
    contrasts: list[Contrast] = []
    if len(factors) > 1:
        for crossed in [*combinations(factors, 2), *combinations(factors, 1)]:
            contrasts += _effects(design, crossed)
    for first, second in pairs_to_contrast(list(design.index)):
        contrasts.append(Contrast(f"{first} - {second}", "conditions", {first: 1, second: -1}))
    return contrasts


def _effects(design: pd.DataFrame, crossed: Sequence[str]) -> Iterator[Contrast]:
    """One for each way to take two levels of every crossed factor, if the design has them all."""
    others = design.columns.difference(crossed)
    backgrounds = pd.Series([tuple(row) for row in design[others].to_numpy()], design.index)
    title = " x ".join(factor.removeprefix(_FACTOR) for factor in crossed)
    level_pairs = [pairs_to_contrast(list(design[factor].unique())) for factor in crossed]
    cell_count = 2 ** len(crossed)
    for pairs in product(*level_pairs):
        signs = math.prod(
            design[factor].map({first: 1, second: -1})
            for factor, (first, second) in zip(crossed, pairs, strict=True)
        )
        signs = pd.Series(signs).dropna().astype(int)
        # Levels are compared only where the other factors are alike.
        signs = signs[signs.groupby(backgrounds).transform("size") == cell_count]
        if signs.empty:
            continue
        levels = " x ".join(f"({first} - {second})" for first, second in pairs)
        repeats = len(signs) // cell_count
        yield Contrast(f"{title}: {levels}", _KINDS[len(crossed)], signs.to_dict(), repeats)
