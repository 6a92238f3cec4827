"""Who the subjects are: each one's hidden units (ability) and epochs on objects (experience)."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from perceptlab.common import Settings
from perceptlab.streams import stream

Subject = dict[str, Any]


def from_people(people: Iterable[Settings], mapping: Settings) -> list[Subject]:
    """One network for each person, from their id, cfmt and experience."""
    return [
        {
            "subject": person["id"],
            "cfmt": person["cfmt"],
            "experience": person["experience"],
            # The small term keeps products such as 100 x 0.29 from falling short of 29.
            "hidden": max(math.floor(mapping["hidden_per_cfmt"] * person["cfmt"] + 1e-9), 1),
            "epochs": math.floor(
                mapping["epochs_per_experience"] * person["experience"] + 0.5 + 1e-9
            ),
        }
        for person in people
    ]


def simulated_people(
    seed: int, numbers: range, cfmt: Settings, experience: Settings
) -> list[Subject]:
    """People with independent, normal, clipped scores."""
    people = []
    for number in numbers:
        random = stream(seed, "person", number)
        person: Subject = {"id": f"simulated_{number + 1}"}
        for name, spread in (("cfmt", cfmt), ("experience", experience)):
            low, high = spread["range"]
            person[name] = min(max(random.normal(spread["mean"], spread["sd"]), low), high)
        people.append(person)
    return people


def simulated_levels(seed: int, numbers: range, category: str, design: Settings) -> list[Subject]:
    """Subjects drawn from lists of levels, with Gaussian odds over each list's positions."""
    edges = {}
    for name in ("hidden", "epochs"):
        places = np.arange(len(design[name])) - (len(design[name]) - 1) / 2
        odds = np.exp(-((places / design[f"{name}_sd"]) ** 2) / 2)
        edges[name] = odds.cumsum()[:-1] / odds.sum()
    subjects = []
    for number in numbers:
        random = stream(seed, "levels", category, number)
        levels = {
            name: design[name][cuts.searchsorted(random.random())] for name, cuts in edges.items()
        }
        subjects.append({"subject": f"simulated_{number + 1}", **levels})
    return subjects


def build(seed: int, spec: Settings) -> list[Subject]:
    """The batch of subjects that a job's settings describe."""
    if "people" in spec:
        return from_people(spec["people"], spec["mapping"])
    numbers = range(*spec["numbers"])
    if "levels" in spec:
        return simulated_levels(seed, numbers, spec["category"], spec["levels"])
    return from_people(simulated_people(seed, numbers, **spec["simulated"]), spec["mapping"])
