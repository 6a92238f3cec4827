"""The variants of a config that `robustness` runs."""

import json
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import chain, islice, product
from typing import Any

from perceptlab.base.digests import digest
from perceptlab.base.errors import InputError
from perceptlab.config.resolving import nested, resolve
from perceptlab.config.schema import Config
from perceptlab.planning.cost import patterns, pictures
from perceptlab.planning.plan import Plan
from perceptlab.planning.stages import Case
from perceptlab.report.private import without_folders

MAIN = "as configured"
_MOST = 2000


def _text(value: Any) -> str:
    """Two absolute paths may end alike, so a digest stands for the folders."""
    text = value if isinstance(value, str) else json.dumps(value)
    return text if (short := without_folders(text)) == text else f"{short} ({digest(text)[:4]})"


def _changes(entry: Mapping[str, list[Any]]) -> Iterator[tuple[str, dict[str, Any]]]:
    """The name of each variant in an entry, and what it changes."""
    for values in product(*entry.values()):
        changes = dict(zip(entry, values, strict=True))
        yield ", ".join(f"{key} = {_text(value)}" for key, value in changes.items()), changes


def variants(config: Config) -> Iterator[tuple[str, Config]]:
    """Each variant's name and whole config, with the main one first."""
    yield MAIN, config
    main = config.model_dump()
    for name, changes in chain.from_iterable(map(_changes, config.robustness.vary)):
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


def values(case: Case) -> dict[str, dict[str, str]]:
    """Each variant's value of every key that is varied."""
    keys = dict.fromkeys(key for entry in case.config.robustness.vary for key in entry)

    def value(whole: Any, key: str) -> str:
        for part in key.split("."):
            whole = whole.get(part) if isinstance(whole, dict) else None
        return _text(int(whole) if isinstance(whole, float) and whole.is_integer() else whole)

    configs = {name: own.config.model_dump(mode="json") for name, own in _cases(case.plan).items()}
    return {name: {key: value(own, key) for key in keys} for name, own in configs.items()}


def sweeps(case: Case) -> list[tuple[list[str], list[str]]]:
    """For each entry, the keys that take several values (or else its first) and its variants."""
    return [
        (
            [key for key in entry if len(entry[key]) > 1] or list(entry)[:1],
            list(dict(_changes(entry))),
        )
        for entry in case.config.robustness.vary
        if entry
    ]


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
