"""Which data sets have which test conditions, and how each is made."""

from collections.abc import Callable
from typing import Any

from perceptlab.base.errors import InputError, suggest
from perceptlab.io.datasets.settings import ORIGINAL
from perceptlab.lab.recognition.conditions.settings import MEMORY_NOISE
from perceptlab.papers.expertise.memory.settings import Memory
from perceptlab.planning.cases import Case
from perceptlab.planning.expertise import cohorts, datasets, sources


def of_dataset(case: Case) -> list[str]:
    """The names of all that this data set has: the config's, and then its manifest's."""
    configured = list(case.config.expertise.conditions or ()) if datasets.has_images(case) else []
    listed = sources.listed_conditions(case)
    if in_both := set(configured) & set(listed):
        raise InputError(
            f"The condition '{in_both.pop()}' is both in expertise.conditions and in "
            f"{datasets.source(case).place}. Rename one."
        )
    return configured + listed


def every(case: Case) -> list[Case]:
    """Each data set under each of its conditions."""
    return [
        dataset.at(condition=name)
        for dataset in datasets.every(case)
        for name in of_dataset(dataset)
    ]


def pairs(case: Case) -> list[tuple[str, str]]:
    """The same, as the names of a data set and a condition."""
    return [(changed["dataset"], changed["condition"]) for changed in every(case)]


def have_participants(case: Case) -> bool:
    """Whether there are conditions, and participants whose networks can be tested under them."""
    return bool(every(case) and cohorts.participants(case))


def starting_pictures(case: Case) -> list[Case]:
    """Those that a condition starts from: the manifest's for it, or else the originals."""
    return [case] if sources.is_listed_condition(case) else datasets.untouched(case)


def steps(case: Case) -> list[tuple[str, Any]]:
    """The changes that make this condition from its starting pictures."""
    expertise = case.config.expertise
    name = case["condition"]
    if name == MEMORY_NOISE:
        return [("noise", expertise.memory.noise)]
    if name == ORIGINAL or sources.is_listed_condition(case):
        return []
    return list((expertise.conditions or {})[name].items())


def identity(case: Case) -> tuple[int | str, ...]:
    """Of the changes' random streams. Features of untouched images serve every seed."""
    return (case.config.seed, "change", case["dataset"]) if steps(case) else ()


def with_memory_noise(case: Case) -> list[Case]:
    return [case.at(condition=MEMORY_NOISE)] if datasets.has_images(case) else []


def memory_without_noise(case: Case) -> Memory:
    """The memory test that a condition with new identities is scored by."""
    return case.config.expertise.memory.model_copy(update={"noise": 0})


def headline(case: Case) -> list[Case]:
    """This data set under `expertise.test_condition`, if it has that condition."""
    name = case.config.expertise.test_condition
    if name is None or name == ORIGINAL:
        return []
    known = {changed["condition"] for changed in every(case.with_only())}
    if name not in known:
        advice = suggest(name, known) if known else "Add it to expertise.conditions."
        raise InputError(
            f"expertise.test_condition is '{name}', which is not a condition of these data sets. "
            + advice
        )
    return [case.at(condition=name)] if name in of_dataset(case) else []


def names_under_headline(case: Case) -> list[str]:
    return [dataset["dataset"] for dataset in datasets.every(case) if headline(dataset)]


def output_by_headline(changed: str, untouched: str) -> Callable[[Case], str]:
    return lambda case: changed if headline(case) else untouched
