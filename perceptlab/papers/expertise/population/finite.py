"""What cohorts of a given size would find. Each comes from one draw, as a real study's would."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from perceptlab.evidence import correlation
from perceptlab.evidence.estimates import Estimate, t_interval
from perceptlab.papers.expertise.population import quantiles
from perceptlab.papers.expertise.population.endless import Effects, Endless
from perceptlab.papers.expertise.population.scores import ScoredDraw
from perceptlab.papers.expertise.population.view import ScoreRelation

_SUBJECTS_AT_ONCE = 50_000
_FEWEST_PER_DRAW = 2  # cohorts, so that they have a variance
_TINY = 1e-9
_WORST_CONDITION = 1e10
# The regression's terms are 1, the face score, experience, and the product of those two.
_TERMS = 4
_PRODUCT = 3


class Detection(NamedTuple):
    """Which cohorts show one effect."""

    shown: NDArray[np.bool_]  # draw x cohort
    pool_luck: float  # the variance that the pool of networks adds, in units of a cohort's


class Findings(NamedTuple):
    """What the resampled cohorts find."""

    r: NDArray[np.floating]  # draw x cohort x group
    interaction: Detection
    trend: Detection
    strict_order: Detection


class _Statistics(NamedTuple):
    """Each cohort's estimates, and the low ends of their intervals."""

    r: NDArray[np.floating]  # with the groups along the last axis
    interaction: NDArray[np.floating]
    interaction_low: NDArray[np.floating]
    trend: NDArray[np.floating]
    trend_low: NDArray[np.floating]


def resample(
    view: ScoreRelation,
    size: int,
    count: int,
    confidence: float,
    random: Generator,
    reliability: float = 1,
) -> Findings:
    """At least `count` cohorts of `size` subjects, equally many from each draw.

    `reliability` is that of the ratings by which the analysis knows the subjects' experience.
    """
    per_draw = max(math.ceil(count / len(view.draws)), _FEWEST_PER_DRAW)
    by_draw = [
        _resample_draw(view, draw, size, per_draw, confidence, random, reliability)
        for draw in view.draws
    ]
    cohorts = _combine(by_draw, np.array)

    endless = Endless(view.experience, view.levels, reliability)
    luck, shared_variance = _luck(view, endless)
    steps = np.diff(cohorts.r[..., endless.filled])
    return Findings(
        r=(cohorts.r - luck.r[:, np.newaxis]).clip(-1, 1),
        interaction=Detection(
            shown=cohorts.interaction_low > luck.interaction[:, np.newaxis],
            pool_luck=_relative_variance(shared_variance.interaction, cohorts.interaction),
        ),
        trend=Detection(
            shown=cohorts.trend_low > luck.trend[:, np.newaxis],
            pool_luck=_relative_variance(shared_variance.trend, cohorts.trend),
        ),
        strict_order=Detection(
            shown=np.asarray((steps > luck.steps[:, np.newaxis]).all(axis=2)),
            pool_luck=_relative_variance(shared_variance.steps, steps),
        ),
    )


def _resample_draw(
    view: ScoreRelation,
    draw: ScoredDraw,
    size: int,
    count: int,
    confidence: float,
    random: Generator,
    reliability: float,
) -> _Statistics:
    """`count` cohorts, whose subjects each get an experience and one of the draw's networks."""
    all_objects, all_faces = view.scores(draw)
    level_by_epochs = quantiles.nearest_level(view.levels, np.arange(view.levels[-1] + 1))
    group_count = quantiles.group_count(view.experience)
    batch_size = max(_SUBJECTS_AT_ONCE // size, 1)

    batches = []
    for start in range(0, count, batch_size):
        shape = (min(batch_size, count - start), size)
        experience_quantiles = random.random(shape)
        error_quantiles = random.random(shape)
        networks = random.integers(len(all_faces), size=shape)

        cohorts = quantiles.cohorts_at(
            experience_quantiles, error_quantiles, view.experience, reliability
        )
        levels = level_by_epochs.take(cohorts.epochs, mode="clip")
        objects = all_objects[networks, levels]
        faces = all_faces[networks, levels]

        r, trend = correlation.trend(objects, faces, cohorts.group, group_count, confidence)
        term = interaction(objects, faces, cohorts.rating, confidence)
        batches.append(_Statistics(r, term.value, term.low, trend.value, trend.low))
    return _combine(batches, np.concatenate)


def _combine(
    parts: Sequence[_Statistics],
    join: Callable[[Sequence[NDArray[np.floating]]], NDArray[np.floating]],
) -> _Statistics:
    """Join the parts field by field."""
    fields = [join(arrays) for arrays in zip(*parts, strict=True)]
    return _Statistics(*fields)


def interaction(
    objects: NDArray[np.float64],
    faces: NDArray[np.float64],
    experience: NDArray[np.float64],
    confidence: float,
) -> Estimate:
    """The interaction of evidence/regression.py (HC3 errors), for cohort x subject arrays."""
    variables = np.array([objects, faces, experience], float)
    sd = variables.std(axis=2, keepdims=True)
    centred = variables - variables.mean(axis=2, keepdims=True)
    objects, faces, experience = centred / np.maximum(sd, _TINY)

    # The design is cohort x term x subject.
    design = np.stack([np.ones_like(objects), faces, experience, faces * experience], axis=1)
    gram = design @ design.swapaxes(1, 2)
    all_vary = sd.min(axis=0)[:, 0] > _TINY
    usable = all_vary & (np.linalg.cond(gram) < _WORST_CONDITION)
    invertible_gram = np.where(usable[:, np.newaxis, np.newaxis], gram, np.eye(_TERMS))
    pseudoinverse = np.linalg.inv(invertible_gram) @ design
    coefficients = pseudoinverse @ objects[..., np.newaxis]

    leverage = (pseudoinverse * design).sum(axis=1)
    usable &= leverage.max(axis=1) < 1 - _TINY
    residuals = objects - (coefficients * design).sum(axis=1)
    influence = pseudoinverse[:, _PRODUCT] * residuals / np.maximum(1 - leverage, _TINY)

    value = np.where(usable, coefficients[:, _PRODUCT, 0], np.nan)
    standard_error = np.linalg.norm(influence, axis=1)
    degrees_of_freedom = objects.shape[1] - _TERMS
    return t_interval(value, standard_error, degrees_of_freedom, confidence)


def _luck(view: ScoreRelation, endless: Endless) -> tuple[Effects, Effects]:
    """The part of each draw's effects that comes from having only so many networks.

    Every cohort that is resampled from a draw shares it, and a large one would take it for an
    effect. Without it, the draws have the SD that they would with no end of networks.
    The second result is the variance of the luck that all the draws share, which stays.
    """
    effects = endless.effects(view.moments.means)
    effects_without_fold = [endless.effects(means) for means in view.moments.means_without_fold]

    luck = []
    shared_variance = []
    for index, effect in enumerate(effects):
        replicates = [fold_effects[index] for fold_effects in effects_without_fold]
        # The jackknife's variance within a draw, averaged over the draws.
        luck_variance = (np.var(replicates, axis=0) * (len(replicates) - 1)).mean(axis=0)
        total_variance = np.maximum(effect.var(axis=0, ddof=1), _TINY**2)
        true_share_of_sd = np.sqrt(np.maximum(1 - luck_variance / total_variance, 0))
        luck.append((effect - effect.mean(axis=0)) * (1 - true_share_of_sd))
        shared_variance.append(luck_variance / len(effect))
    return Effects(*luck), Effects(*shared_variance)


def _relative_variance(variance: NDArray[np.floating], values: NDArray[np.floating]) -> float:
    """`variance` over the variance of `values` (draw x cohort x ...) within a draw.

    If there are several, as with the steps between groups, this is the largest.
    """
    within_draw = np.ma.masked_invalid(values).var(axis=1, ddof=1).mean(axis=0)
    ratios = np.ma.filled(np.ma.divide(variance, within_draw), 0)
    return float(ratios.max(initial=0))
