"""The pool of simulated people that cohorts are drawn from."""

from perceptlab.errors import InputError
from perceptlab.planning.stages import Case

_POOL_PER_COHORT = 10


def pool(case: Case) -> list[Case]:
    design = case.config.power
    if design.pool < (needed := _POOL_PER_COHORT * max(design.sample_sizes)):
        raise InputError(
            f"power.pool must be at least {needed:,}, {_POOL_PER_COHORT} times the largest of "
            "power.sample_sizes. Otherwise the cohorts repeat the pool's own luck."
        )
    return [
        case.under({"expertise.participants": None, "expertise.moderation.subjects": design.pool})
    ]
