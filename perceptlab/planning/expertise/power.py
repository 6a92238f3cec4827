"""The networks that top the population's up to `power.pool`."""

from perceptlab.base.errors import InputError
from perceptlab.papers.expertise.population.settings import Run
from perceptlab.planning.expertise import cohorts, population
from perceptlab.planning.stages import Case

_POOL_PER_COHORT = 4  # At 2 or 3, an effect that is not there shows in 3.5% of cohorts, not 2.5%.


def _added(case: Case) -> int:
    """To each draw."""
    design, drawn = case.config.power, case.config.expertise.population
    if design.pool < (needed := _POOL_PER_COHORT * max(design.sample_sizes)):
        raise InputError(
            f"power.pool must be at least {needed:,}, {_POOL_PER_COHORT} times the largest of "
            "power.sample_sizes. Otherwise the cohorts repeat the pool's own luck."
        )
    return max(-(-design.pool // drawn.draws) - drawn.networks, 0)


batches = cohorts.batches(lambda case: case.config.expertise.population.draws * _added(case))


def run(case: Case) -> Run:
    pieces = population.pieces(case, case.config.expertise.population.networks, _added(case))
    return population.moderation(case).model_copy(
        update={"pieces": list(pieces), "saved_epochs": []}
    )
