"""Lay a user's settings over the defaults, and check the result."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import yaml
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from perceptlab.base.errors import InputError, suggest
from perceptlab.base.paths import WORKFLOW
from perceptlab.config.conflicts import conflicts
from perceptlab.config.schema import Config
from perceptlab.io.datasets.settings import Dataset
from perceptlab.io.tables.settings import TableSource

Layer = Mapping[str, Any]  # Some of the config, as it was typed.


@cache
def defaults() -> Layer:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return dict(yaml.load((WORKFLOW / "config.yaml").read_bytes(), loader))


def merge(base: Layer, changes: Layer) -> dict[str, Any]:
    """Mappings merge key by key, as in Snakemake. Anything else is replaced."""
    merged = dict(base)
    for name, value in changes.items():
        is_section = isinstance(base.get(name), Mapping)
        if isinstance(value, Mapping):
            merged[name] = merge(base[name] if is_section else {}, value)
        elif value is None and is_section:
            continue  # A section whose lines are all commented out.
        elif isinstance(value, str) and value in ("null", "None"):
            merged[name] = None  # Snakemake's --config hands over nested values as text.
        else:
            merged[name] = value
    return merged


def nested(dotted: str, value: Any) -> dict[str, Any]:
    """{"a": {"b": value}} for the key "a.b"."""
    first, _, rest = dotted.partition(".")
    return {first: nested(rest, value) if rest else value}


def leaves(settings: Layer, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Every dotted key, with its value."""
    for name, value in settings.items():
        if isinstance(value, Mapping):
            yield from leaves(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", value


def resolve(*layers: Layer) -> Config:
    """The whole config, or an InputError that lists every fault."""
    merged = dict(defaults())
    for layer in layers:
        merged = merge(merged, layer)
    try:
        config = Config.model_validate(merged)
        faults = list(conflicts(config))
    except ValidationError as error:
        faults = [_explain(fault) for fault in error.errors()]
    if faults:
        lines = [f"- {fault}" for fault in faults]
        raise InputError("\n".join(["The config cannot be used:", *lines]))
    return config


def _explain(fault: ErrorDetails) -> str:
    """One of pydantic's errors, in the user's terms."""
    place = [str(part) for part in fault["loc"]]
    key = ".".join(place)
    value = fault["input"]
    if fault["type"] == "extra_forbidden":
        return f"{key} is not a setting. {_nearest_key(place)}"

    problem = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    if fault["type"] == "model_type":
        problem = "it should be a mapping of settings"
        if place[0] == "datasets":
            problem += ", such as {path: photos}"
    if fault["type"] == "literal_error":
        hint = suggest(str(value), re.findall("'(.*?)'", problem))
        near_miss = hint if hint.endswith("?") else ""  # The problem lists the options already.
        return f"{key} is {value!r}: {problem}. {near_miss}"
    if isinstance(value, Mapping):
        return f"{key}: {problem}."
    return f"{key} is {value!r}: {problem}."


def _is_a_table(sections: list[str]) -> bool:
    """A table is null by default, where a section has its keys."""
    section: Any = defaults()
    for name in sections:
        section = (section or {}).get(name)
    return section is None


def _nearest_key(place: list[str]) -> str:
    """A near miss in the same section, or else the same name in another."""
    *sections, name = place
    if sections[:1] == ["datasets"]:
        return suggest(name, Dataset.model_fields)
    if _is_a_table(sections):
        return suggest(name, TableSource.model_fields)
    siblings = defaults()
    for section in sections:
        siblings = siblings[section]
    hint = suggest(name, siblings)
    elsewhere = [key for key, _ in leaves(defaults()) if f".{key}".endswith(f".{name}")]
    if elsewhere and not hint.endswith("?"):
        return f"Did you mean {' or '.join(elsewhere)}?"
    return hint
