"""The variants of a config that `robustness` runs."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product
from typing import Any

from perceptlab.base.errors import InputError
from perceptlab.config.places import public_setting
from perceptlab.config.resolving import nested, resolve
from perceptlab.config.schema import Config
from perceptlab.planning.cases import Case
from perceptlab.planning.cost import patterns, pictures
from perceptlab.planning.plan import Plan

MAIN = "as configured"
_MOST_VARIANTS = 2000


def _as_text(key: str, value: Any) -> str:
    """A setting's value as figures and pages show it."""
    public = public_setting(key, value)
    return public if isinstance(public, str) else json.dumps(public, ensure_ascii=False)


def _as_distinct_texts(key: str, values: list[Any]) -> dict[str, str]:
    """The text for each value, by its `repr`. Those that a page shows alike get numbers."""
    shown_alike = defaultdict(list)
    for exact, value in {repr(value): value for value in values}.items():
        shown_alike[_as_text(key, value)].append(exact)
    texts = {}
    for text, alike in shown_alike.items():
        for number, exact in enumerate(alike, start=1):
            texts[exact] = f"{text} (option {number})" if len(alike) > 1 else text
    return texts


def _changes(
    entry: Mapping[str, list[Any]], config: Config
) -> Iterator[tuple[str, dict[str, Any]]]:
    """The name of each variant in an entry of `robustness.vary`, and what it changes."""
    texts = {}
    for key in entry:
        in_any_entry = [value for other in config.robustness.vary for value in other.get(key, [])]
        texts[key] = _as_distinct_texts(key, in_any_entry)
    for values in product(*entry.values()):
        changes = dict(zip(entry, values, strict=True))
        name = ", ".join(f"{key} = {texts[key][repr(value)]}" for key, value in changes.items())
        yield name, changes


def variants(config: Config) -> Iterator[tuple[str, Config]]:
    """Each variant's name and whole config, with the main one first."""
    yield MAIN, config
    main = config.model_dump()
    for entry in config.robustness.vary:
        for name, changes in _changes(entry, config):
            layers = [nested(key, value) for key, value in changes.items()]
            try:
                yield name, resolve(main, *layers)
            except InputError as error:
                raise InputError(f"In robustness.vary, the variant {name} fails. {error}") from None


@cache
def _by_name(plan: Plan) -> dict[str, Case]:
    cases = {}
    for number, (name, config) in enumerate(variants(plan.main.config)):
        if number > _MOST_VARIANTS:
            raise InputError(
                f"robustness.vary gives over {_MOST_VARIANTS:,} variants. Split it up."
            )
        cases[name] = Case(plan, config)
    return cases


def every(case: Case) -> list[Case]:
    return list(_by_name(case.plan).values())


def _value_of(config: dict[str, Any], dotted_key: str) -> Any:
    value: Any = config
    for name in dotted_key.split("."):
        value = value.get(name) if isinstance(value, dict) else None
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return value


def values(case: Case) -> dict[str, dict[str, str]]:
    """Each variant's value of every key that is varied."""
    keys = dict.fromkeys(key for entry in case.config.robustness.vary for key in entry)
    configs = {
        name: variant.config.model_dump(mode="json")
        for name, variant in _by_name(case.plan).items()
    }
    by_variant: dict[str, dict[str, str]] = {name: {} for name in configs}
    for key in keys:
        main, *varied = [_value_of(config, key) for config in configs.values()]
        texts = _as_distinct_texts(key, [*varied, main])  # in the order of the variants' names
        for name, value in zip(configs, [main, *varied], strict=True):
            by_variant[name][key] = texts[repr(value)]
    return by_variant


def sweeps(case: Case) -> list[tuple[list[str], list[str]]]:
    """For each entry, the keys that take several values (or else its first) and its variants."""
    described = []
    for entry in filter(None, case.config.robustness.vary):
        swept_keys = [key for key, values in entry.items() if len(values) > 1]
        names = list(dict(_changes(entry, case.config)))
        described.append((swept_keys or [next(iter(entry))], names))
    return described


def _rankings(case: Case) -> dict[str, Case]:
    """The main config under each reading, and then the variants that have pictures."""
    cases = patterns.readings(case)
    for name, variant in _by_name(case.plan).items():
        if pictures.given(variant):
            cases[name] = variant
    return cases


def rankings(case: Case) -> list[Case]:
    return list(_rankings(case).values())


def ranking_names(case: Case) -> list[str]:
    return list(_rankings(case))
