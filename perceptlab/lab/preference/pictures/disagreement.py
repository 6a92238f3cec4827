"""The pairs of pictures that would best tell a model from another, or from a measure."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from perceptlab.base.errors import InputError, suggest
from perceptlab.lab.preference.behaviour import families
from perceptlab.models.cost.scores import MODELS, predictors

_MODEL, _OTHER_MODEL = MODELS
_MOST_PAIRS = 20
_MOST_CANDIDATES = 500  # for each side of a pair
_SMALLEST_DISAGREEMENT = 1e-6


class _Pair(NamedTuple):
    """The first model puts picture `a` higher, and the second model picture `b`."""

    a: int
    b: int
    disagreement: float  # the smaller of the two leads, in SDs


def analyse(measures: pd.DataFrame, compare: list[str] | None) -> dict[str, pd.DataFrame]:
    """List the pairs on which two models or measures disagree most.

    They are those in `compare`, or else ICA and its closest rival.
    """
    scores = predictors(measures)
    direction = 1
    if compare is None:
        rival, direction = _closest_rival(measures, _MODEL)
        compare = [_MODEL, rival]
    for name in compare:
        if name not in scores:
            hint = suggest(name, scores)
            raise InputError(f"cost.compare names '{name}', which is no model or measure. {hint}")
    scores = scores[compare].dropna()
    z_scores = np.nan_to_num(((scores - scores.mean()) / scores.std()).to_numpy())
    z_scores[:, 1] *= direction

    rows = []
    for a, b, disagreement in _widest_pairs(z_scores):
        differences = scores.iloc[a] - scores.iloc[b]
        rows.append([scores.index[a], scores.index[b], *differences, disagreement])
    difference_columns = [f"{name}_difference" for name in compare]
    columns = ["image_a", "image_b", *difference_columns, "disagreement"]
    return {"disagreements": pd.DataFrame(rows, columns=columns)}


def _closest_rival(measures: pd.DataFrame, model: str) -> tuple[str, int]:
    """The rival that ranks the pictures most as the model does: with 1, or in reverse with -1.

    Contrast, say, is dear. A pair splits it from a model if the cheaper picture has more of it.
    """
    scores = predictors(measures)
    rivals = [name for name in families.rivals(measures, model) if name in scores]
    # A column with few values could follow the model by luck.
    fewest = scores[model].count() // 2
    correlations = scores[[model, *rivals]].corr("spearman", fewest)[model].drop(model).dropna()
    if correlations.empty:
        return _OTHER_MODEL, 1
    rival = str(correlations.abs().idxmax())
    return rival, -1 if correlations[rival] < 0 else 1


def _widest_pairs(z_scores: NDArray[np.float64]) -> Iterator[_Pair]:
    """Pairs of rows of `z_scores` (picture x 2), widest first. No picture is in two pairs."""
    # A pair's two pictures lie at the opposite ends of this order.
    order = np.argsort(z_scores[:, 1] - z_scores[:, 0], kind="stable")
    a_candidates = order[:_MOST_CANDIDATES]
    b_candidates = order[-_MOST_CANDIDATES:]
    leads = z_scores[a_candidates, None] - z_scores[b_candidates]  # a x b x model
    disagreements = np.minimum(leads[..., 0], -leads[..., 1])

    for _ in range(_MOST_PAIRS):
        if disagreements.max(initial=0) <= _SMALLEST_DISAGREEMENT:
            return
        i, j = np.unravel_index(disagreements.argmax(), disagreements.shape)
        pair = _Pair(int(a_candidates[i]), int(b_candidates[j]), disagreements[i, j])
        yield pair
        disagreements[np.isin(a_candidates, (pair.a, pair.b)), :] = 0
        disagreements[:, np.isin(b_candidates, (pair.a, pair.b))] = 0
