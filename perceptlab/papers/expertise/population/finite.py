"""What cohorts of a given size would find. Each comes from one draw, as a real study's would."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from perceptlab.evidence import correlation
from perceptlab.evidence.estimates import Array, Estimate, around
from perceptlab.papers.expertise.population import quantiles
from perceptlab.papers.expertise.population.endless import Effects, Endless
from perceptlab.papers.expertise.population.view import View

_SUBJECTS_AT_ONCE = 50_000
_TINY = 1e-9


def interaction(objects: Array, faces: Array, experience: Array, level: float) -> Estimate:
    """The interaction of evidence/regression.py, for cohort x subject arrays."""
    raw = np.array([objects, faces, experience], float)
    spread = raw.std(axis=2, keepdims=True)
    y, a, b = (raw - raw.mean(axis=2, keepdims=True)) / np.maximum(spread, _TINY)
    design = np.stack([np.ones_like(y), a, b, a * b], axis=1)
    gram = design @ design.swapaxes(1, 2)
    usable = (spread.min(axis=0)[:, 0] > _TINY) & (np.linalg.cond(gram) < 1e10)
    solver = np.linalg.inv(np.where(usable[:, None, None], gram, np.eye(4))) @ design
    coefficients, leverage = solver @ y[..., None], (solver * design).sum(axis=1)
    usable &= leverage.max(axis=1) < 1 - _TINY
    misses = y - (coefficients * design).sum(axis=1)
    influence = solver[:, 3] * misses / np.maximum(1 - leverage, _TINY)
    value = np.where(usable, coefficients[:, 3, 0], np.nan)
    return around(value, np.linalg.norm(influence, axis=1), y.shape[1] - 4, level)


def _luck(view: View, endless: Endless) -> tuple[Effects, Effects]:
    """The part of each draw's effects that comes from having only so many networks.

    Every cohort that is resampled from a draw shares it, and a large one would take it for an
    effect. Without it, the draws have the spread that they would with no end of networks.
    The second result is the variance of the luck that all the draws share, which stays.
    """
    whole, without = view.means
    found, shared = [], []
    for own, folds in zip(
        endless.effects(whole), zip(*map(endless.effects, without), strict=True), strict=True
    ):
        by_luck = (np.var(folds, axis=0) * (len(folds) - 1)).mean(axis=0)
        kept = np.sqrt(np.maximum(1 - by_luck / np.maximum(own.var(axis=0, ddof=1), _TINY**2), 0))
        found.append((own - own.mean(axis=0)) * (1 - kept))
        shared.append(by_luck / len(own))
    return Effects(*found), Effects(*shared)


def _against_cohorts(variance: Array, values: Array) -> float:
    """`variance` over that of `values` (draw x cohort x ...) in a draw. Of several, the most."""
    within = np.ma.masked_invalid(values).var(axis=1, ddof=1).mean(axis=0)
    return float(np.ma.filled(np.ma.divide(variance, within), 0).max(initial=0))


class Findings(NamedTuple):
    """The arrays are draw x cohort. All but `r` say whether the cohort shows that effect."""

    r: Array  # ... x group
    interaction: Array
    trend: Array
    strict_order: Array
    pool_luck: dict[str, float]  # For each effect: the pool's variance, in units of a cohort's.


def resample(
    view: View, size: int, count: int, level: float, random: Generator, reliability: float = 1
) -> Findings:
    """At least `count` cohorts, equally many from each draw."""
    endless = Endless(view.experience, view.levels, reliability)
    (luck, shared), each = _luck(view, endless), max(-(-count // len(view.draws)), 2)
    step, found = max(_SUBJECTS_AT_ONCE // size, 1), []
    level_after = quantiles.nearest(view.levels, np.arange(view.levels[-1] + 1))
    for draw in view.draws:
        objects, faces = view.scores(draw)
        parts = []
        for done in range(0, each, step):
            shape = min(step, each - done), size
            who = quantiles.people_at(
                random.random(shape), random.random(shape), view.experience, reliability
            )
            picks = (
                random.integers(len(faces), size=shape),
                level_after.take(who.epochs, mode="clip"),
            )
            x, y = objects[picks], faces[picks]
            r, trend = correlation.trend(x, y, who.group, len(endless.shares), level)
            term = interaction(x, y, who.rating, level)
            parts.append((r, term.value, term.low, trend.value, trend.low))
        found.append(map(np.concatenate, zip(*parts, strict=True)))
    r, terms, least_terms, trends, least_trends = map(np.array, zip(*found, strict=True))
    steps = np.diff(r[..., endless.filled])
    return Findings(
        (r - luck.r[:, None]).clip(-1, 1),
        least_terms > luck.interaction[:, None],
        least_trends > luck.trend[:, None],
        np.asarray((steps > luck.steps[:, None]).all(axis=2)),
        {
            "interaction": _against_cohorts(shared.interaction, terms),
            "trend": _against_cohorts(shared.trend, trends),
            "strict_order": _against_cohorts(shared.steps, steps),
        },
    )
