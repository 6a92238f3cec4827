"""The networks that top the population's up to `power.pool`."""

import math

from perceptlab.base.errors import InputError
from perceptlab.papers.expertise.population.settings import Run
from perceptlab.planning.cases import Case, in_batches
from perceptlab.planning.expertise import population

_POOL_PER_COHORT = 4  # At 2 or 3, an effect that is not there shows in 3.5% of cohorts, not 2.5%.


def _added_per_draw(case: Case) -> int:
    power = case.config.power
    least_pool = _POOL_PER_COHORT * max(power.sample_sizes)
    if power.pool < least_pool:
        raise InputError(
            f"power.pool must be at least {least_pool:,}, {_POOL_PER_COHORT} times the largest of "
            "power.sample_sizes. Otherwise the cohorts repeat the pool's own luck."
        )
    design = case.config.expertise.population
    return max(math.ceil(power.pool / design.draws) - design.networks, 0)


def batches(case: Case) -> list[Case]:
    total = case.config.expertise.population.draws * _added_per_draw(case)
    return in_batches(case, total, case.config.jobs.subjects)


def top_up(case: Case) -> Run:
    first_number = case.config.expertise.population.networks
    pieces = population.pieces(case, _added_per_draw(case), first_number)
    return population.moderation_unsaved(case).model_copy(update={"pieces": pieces})
