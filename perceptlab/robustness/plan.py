"""The variants of a config that `robustness` runs."""

import json
from collections.abc import Iterator
from functools import cache
from itertools import islice, product

from perceptlab.cost.patterns import plan as patterns
from perceptlab.cost.pictures import plan as pictures
from perceptlab.errors import InputError
from perceptlab.planning.config import nested, resolve
from perceptlab.planning.plan import Plan
from perceptlab.planning.schema import Config
from perceptlab.planning.stages import Case

MAIN = "as configured"
_MOST = 2000


def variants(config: Config) -> Iterator[tuple[str, Config]]:
    """Each variant's name and whole config, with the main one first."""
    yield MAIN, config
    main = config.model_dump()
    for entry in config.robustness.vary:
        for values in product(*entry.values()):
            changes = dict(zip(entry, values, strict=True))
            name = ", ".join(
                f"{key} = {value if isinstance(value, str) else json.dumps(value)}"
                for key, value in changes.items()
            )
            try:
                yield name, resolve(main, *(nested(*change) for change in changes.items()))
            except InputError as error:
                raise InputError(f"In robustness.vary, the variant {name} fails. {error}") from None


@cache
def _cases(plan: Plan) -> dict[str, Case]:
    found = list(islice(variants(plan.main.config), _MOST + 2))
    if len(found) > _MOST + 1:
        raise InputError(f"robustness.vary gives over {_MOST:,} variants. Split it up.")
    return {name: Case(plan, config) for name, config in found}


def names(case: Case) -> list[str]:
    return list(_cases(case.plan))


def every(case: Case) -> list[Case]:
    return list(_cases(case.plan).values())


def _rankings(case: Case) -> dict[str, Case]:
    """The main config under each reading, and then the variants that have pictures."""
    read = dict(zip(patterns.reading_names(case), patterns.readings(case), strict=True))
    return read | {name: own for name, own in _cases(case.plan).items() if pictures.given(own)}


def ranking_names(case: Case) -> list[str]:
    return list(_rankings(case))


def rankings(case: Case) -> list[Case]:
    return list(_rankings(case).values())
