"""What the rules ask about conditions: which sets have which, and how each is made."""

from collections.abc import Callable
from typing import Any

from perceptlab.base.errors import InputError, suggest
from perceptlab.io.datasets.settings import ORIGINAL
from perceptlab.lab.recognition.conditions.settings import MEMORY_NOISE
from perceptlab.planning.expertise import datasets
from perceptlab.planning.stages import Case


def every(case: Case) -> list[Case]:
    """Each data set under each of its conditions."""
    return [
        one.at(condition=name) for one in datasets.every(case) for name in datasets.conditions(one)
    ]


def pairs(case: Case) -> list[tuple[str, str]]:
    return [(one["dataset"], one["condition"]) for one in every(case)]


def pictures(case: Case) -> list[Case]:
    """Those that a condition starts from: the user's own for it, or else the originals."""
    own = case["condition"] in datasets.own_conditions(case)
    return [case if own else case.at(condition=ORIGINAL)]


def steps(case: Case) -> list[tuple[str, Any]]:
    chosen, name = case.config.expertise, case["condition"]
    if name == MEMORY_NOISE:
        return [("noise", chosen.memory.noise)]
    if name == ORIGINAL or name in datasets.own_conditions(case):
        return []
    return list((chosen.conditions or {})[name].items())


def identity(case: Case) -> tuple[int | str, ...]:
    """Of the changes' random draws. Features of untouched images serve every seed."""
    return (case.config.seed, "change", case["dataset"]) if steps(case) else ()


def with_memory_noise(case: Case) -> list[Case]:
    return [case.at(condition=MEMORY_NOISE)] if datasets.has_images(case) else []


def headline(case: Case) -> list[Case]:
    """This data set under `expertise.test_condition`, if it has that condition."""
    if (name := case.config.expertise.test_condition) in (None, ORIGINAL):
        return []
    whole = case.at()
    whole.labels = {}
    if name not in (known := {one["condition"] for one in every(whole)}):
        raise InputError(
            f"expertise.test_condition is '{name}', which is not a condition of these data sets. "
            + (suggest(str(name), known) if known else "Add it to expertise.conditions.")
        )
    return [case.at(condition=name)] if name in datasets.conditions(case) else []


def under_headline(case: Case) -> list[str]:
    return [one["dataset"] for one in datasets.every(case) if headline(one)]


def if_headline(changed: str, untouched: str) -> Callable[[Case], str]:
    return lambda case: changed if headline(case) else untouched


def untouched(words: Callable[[Case], str]) -> Callable[[Case], str]:
    """For a test that takes no headline condition."""
    return lambda case: words(case.under({"expertise.test_condition": None}))
