"""Lay a user's settings over the defaults, and check the result."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import yaml
from pydantic import ValidationError

from perceptlab.base import limits
from perceptlab.base.errors import InputError, suggest
from perceptlab.base.paths import WORKFLOW
from perceptlab.config.schema import Config
from perceptlab.io.datasets.settings import Dataset

Layer = Mapping[str, Any]  # Some of the config, as it was typed.


@cache
def defaults() -> Layer:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return dict(yaml.load((WORKFLOW / "config.yaml").read_bytes(), loader))


def merge(base: Layer, changes: Layer) -> dict[str, Any]:
    """Mappings merge key by key, as in Snakemake. Anything else is replaced."""
    merged = dict(base)
    for name, value in changes.items():
        if isinstance(value, Mapping):
            value = merge(base[name] if isinstance(base.get(name), Mapping) else {}, value)
        elif value is None and isinstance(base.get(name), Mapping):
            continue  # A section whose lines are all commented out.
        # Snakemake's --config hands over nested values as text.
        merged[name] = None if isinstance(value, str) and value in ("null", "None") else value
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
        faults = list(_conflicts(config))
    except ValidationError as error:
        faults = [_explain(fault) for fault in error.errors()]
    if faults:
        raise InputError("\n".join(["The config cannot be used:", *(f"- {f}" for f in faults)]))
    return config


def _explain(fault: Mapping[str, Any]) -> str:
    place = [str(part) for part in fault["loc"]]
    key = ".".join(place)
    if fault["type"] == "extra_forbidden":
        return f"{key} is not a setting. {_nearest_key(place)}"
    problem = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    if fault["type"] == "model_type":
        problem = (
            "it should be a mapping of settings, such as {path: photos}"
            if place[0] == "datasets"
            else "it should be a mapping of settings"
        )
    if fault["type"] == "literal_error":
        hint = suggest(str(fault["input"]), re.findall("'(.*?)'", problem))
        return f"{key} is {fault['input']!r}: {problem}. {hint if hint.endswith('?') else ''}"
    value = "" if isinstance(fault["input"], Mapping) else f" is {fault['input']!r}"
    return f"{key}{value}: {problem}."


def _nearest_key(place: list[str]) -> str:
    if place[0] == "datasets":
        return suggest(place[-1], Dataset.model_fields)
    section = defaults()
    for part in place[:-1]:
        section = section[part]
    hint = suggest(place[-1], section)
    elsewhere = [key for key, _ in leaves(defaults()) if f".{key}".endswith(f".{place[-1]}")]
    return (
        f"Did you mean {' or '.join(elsewhere)}?" if elsewhere and not hint.endswith("?") else hint
    )


def _conflicts(config: Config) -> Iterator[str]:
    """Faults that take more than one key to see."""
    expertise, cost = config.expertise, config.cost
    chosen = [expertise.faces, *expertise.objects]
    for key, name in zip(["faces"] + ["objects"] * len(chosen), chosen, strict=False):
        if name not in config.datasets:
            hint = suggest(name, config.datasets)
            yield f"expertise.{key} names '{name}', which is not in datasets. {hint}"
    for name in sorted({name for name in chosen if chosen.count(name) > 1}):
        yield f"expertise.faces and expertise.objects name '{name}' twice. Use it once."

    size, gabor, pca = expertise.image_size, expertise.gabor, expertise.pca
    if 2 ** (gabor.scales + 1) > size:
        most = size.bit_length() - 2
        yield f"expertise.gabor.scales can be at most {most} when expertise.image_size is {size}."
    if gabor.grid > size:
        yield f"expertise.gabor.grid can be at most expertise.image_size ({size})."
    if pca.scaling == "per_image" and pca.components < 2:
        yield "expertise.pca.scaling: per_image needs expertise.pca.components of 2 or more."
    mapping, shown = expertise.mapping, expertise.representation
    if mapping.epochs_per_experience * mapping.experience_range[1] > limits.EPOCHS:
        yield f"expertise.mapping.epochs_per_experience gives over {limits.EPOCHS:,} epochs."
    if shown.category and shown.category not in expertise.objects:
        hint = suggest(shown.category, expertise.objects)
        yield f"expertise.representation.category is not in expertise.objects. {hint}"
    if shown.components[1] > shown.hidden:
        yield "expertise.representation.components cannot exceed expertise.representation.hidden."

    model = cost.model
    pixels, febam = model.patch**2, model.febam
    bound = 1 / (2 * (1 - 2 * febam.delta) * max(pixels, model.features))
    if febam.eta >= bound:
        yield (
            f"cost.model.febam.eta is {febam.eta:g}. With this patch and delta, FEBAM is "
            f"stable only below {bound:.4g}."
        )
    if model.features > pixels:
        yield f"cost.model.features can be at most the {pixels} pixels of a patch."
    if model.patch >= cost.image_size:
        yield "cost.model.patch must be smaller than cost.image_size."
    if len(set(cost.compare)) < 2:
        yield "cost.compare should name two different models or measures."
    for key in ("choices", "ratings"):
        if getattr(cost, key) and not cost.images:
            yield f"cost.{key} needs cost.images, the pictures that it names."
