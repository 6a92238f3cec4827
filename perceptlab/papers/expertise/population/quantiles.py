"""The abilities and the experience of subjects, at given quantiles of their distributions."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtri

from perceptlab.models.expertise.subjects import epochs_on_objects, hidden_units, position_at
from perceptlab.papers.expertise.groups import group_numbers
from perceptlab.papers.expertise.population.settings import Ability, Experience, Listed

_ENDLESS_SIZE = 50_000  # So many subjects stand for an endless cohort.


class CohortExperience(NamedTuple):
    """The experience of a cohort's subjects, who lie along the last axis."""

    epochs: NDArray[np.int64]
    rating: NDArray[np.float64]  # their experience as the analysis sees it
    group: NDArray[np.intp]  # from 0


def evenly(numbers: NDArray[np.int64]) -> NDArray[np.float64]:
    """Quantiles that cover 0 to 1 evenly for any run of consecutive `numbers`.

    They advance in steps of the golden ratio.
    """
    return np.asarray((0.5 + numbers * (math.sqrt(5) - 1) / 2) % 1)


def hidden_at(quantiles: NDArray[np.float64], ability: Ability) -> NDArray[np.int64]:
    """The number of hidden units at each quantile of ability."""
    if isinstance(ability, Listed):
        positions = position_at(quantiles, len(ability.levels), ability.sd)
        return np.asarray(np.array(ability.levels)[positions])
    cfmt = (ability.cfmt.mean + ability.cfmt.sd * ndtri(quantiles)).clip(*ability.cfmt.range)
    return np.asarray(hidden_units(cfmt, ability.hidden_per_cfmt))


def group_count(experience: Experience) -> int:
    if isinstance(experience, Listed):
        return len(experience.levels)
    return len(experience.edges) + 1


def cohorts_at(
    quantiles: NDArray[np.float64],
    error_quantiles: NDArray[np.float64],
    experience: Experience,
    reliability: float,
) -> CohortExperience:
    """The subjects at these quantiles of experience, and of the noise in their ratings.

    Each row is one cohort. `reliability` is the share of the ratings' variance that is true.
    """
    if isinstance(experience, Listed):
        positions = position_at(quantiles, len(experience.levels), experience.sd)
        epochs = np.array(experience.levels)[positions]
        return CohortExperience(epochs=epochs, rating=epochs, group=positions)

    normal = experience.experience
    unbounded = normal.mean + normal.sd * ndtri(quantiles)
    true_rating = unbounded.clip(*experience.mapping.experience_range)
    rating = true_rating
    if reliability < 1:
        true_sd = true_rating.std(-1, keepdims=True)
        rating = true_rating + ndtri(error_quantiles) * true_sd * math.sqrt(1 / reliability - 1)
    return CohortExperience(
        epochs=epochs_on_objects(true_rating, experience.mapping),
        rating=rating,
        group=group_numbers(rating, experience.edges) - 1,
    )


def endless_cohort(experience: Experience, reliability: float = 1) -> CohortExperience:
    """A very large cohort at evenly spaced quantiles, which therefore has no luck."""
    numbers = np.arange(_ENDLESS_SIZE)
    quantiles = (numbers + 0.5) / _ENDLESS_SIZE
    return cohorts_at(quantiles, evenly(numbers), experience, reliability)


def group_epochs(experience: Experience) -> NDArray[np.float64]:
    """The mean epochs of each group of an endless cohort. An empty group has NaN."""
    cohort = endless_cohort(experience)
    count = group_count(experience)
    totals = np.bincount(cohort.group, weights=cohort.epochs, minlength=count)
    sizes = np.bincount(cohort.group, minlength=count)
    with np.errstate(invalid="ignore"):
        return totals / sizes


def nearest_level(levels: NDArray[np.int64], epochs: ArrayLike) -> NDArray[np.intp]:
    """The index of the tested level that is nearest to each number of epochs."""
    midpoints = (levels[1:] + levels[:-1]) / 2
    return np.asarray(np.searchsorted(midpoints, epochs))
