"""The abilities and the experience of people, at given quantiles of their distributions."""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

from perceptlab.evidence.estimates import Array
from perceptlab.models.expertise.subjects import epochs_on_objects, hidden_units, position_at
from perceptlab.papers.expertise.groups import group_numbers
from perceptlab.papers.expertise.population.settings import Ability, Experience, Listed

_ENDLESS = 50_000


def evenly(numbers: Array) -> Array:
    """Quantiles that cover 0 to 1 evenly for any run of consecutive `numbers`."""
    return np.asarray((0.5 + numbers * (math.sqrt(5) - 1) / 2) % 1)


def hidden_at(quantiles: Array, ability: Ability) -> Array:
    if isinstance(ability, Listed):
        return np.array(ability.levels)[position_at(quantiles, len(ability.levels), ability.sd)]  # type: ignore[no-any-return]
    cfmt = (ability.cfmt.mean + ability.cfmt.sd * ndtri(quantiles)).clip(*ability.cfmt.range)
    return np.asarray(hidden_units(cfmt, ability.hidden_per_cfmt))


class People(NamedTuple):
    epochs: Array
    rating: Array  # their experience as the analysis sees it
    group: Array  # from 0


def group_count(experience: Experience) -> int:
    return len(experience.levels) if isinstance(experience, Listed) else len(experience.edges) + 1


def people_at(
    quantiles: Array, errors: Array, experience: Experience, reliability: float
) -> People:
    """Each row is one cohort. `errors` are quantiles too, of the noise in the ratings."""
    if isinstance(experience, Listed):
        place = position_at(quantiles, len(experience.levels), experience.sd)
        epochs = np.array(experience.levels)[place]
        return People(epochs, epochs, place)
    normal, mapping = experience.experience, experience.mapping
    rating = true = (normal.mean + normal.sd * ndtri(quantiles)).clip(*mapping.experience_range)
    if reliability < 1:
        rating = true + ndtri(errors) * true.std(-1, keepdims=True) * math.sqrt(1 / reliability - 1)
    return People(
        epochs_on_objects(true, mapping), rating, group_numbers(rating, experience.edges) - 1
    )


def endless(experience: Experience, reliability: float = 1) -> People:
    numbers = np.arange(_ENDLESS)
    return people_at((numbers + 0.5) / _ENDLESS, evenly(numbers), experience, reliability)


def group_epochs(experience: Experience) -> Array:
    """The mean epochs of each group of an endless cohort. An empty group has NaN."""
    epochs, _, group = endless(experience)
    count = group_count(experience)
    with np.errstate(invalid="ignore"):
        return np.bincount(group, epochs, count) / np.bincount(group, minlength=count)


def nearest(levels: Array, epochs: Array) -> Array:
    """The place of the tested level that is nearest to each number of epochs."""
    return np.searchsorted((levels[1:] + levels[:-1]) / 2, epochs)
