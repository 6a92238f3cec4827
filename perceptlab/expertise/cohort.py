"""Who the subjects are: each one's hidden units (ability) and epochs on objects (experience)."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from perceptlab.expertise.settings import Mapping
from perceptlab.expertise.subjects import Alike, Cohort, Levels, People, Person, Simulated
from perceptlab.streams import Identity, stream

Subject = dict[str, Any]  # The first columns of a subject's row.


def from_people(people: Iterable[Person], mapping: Mapping) -> list[Subject]:
    """One network for each person."""
    return [
        {
            "subject": person.id,
            "cfmt": person.cfmt,
            "experience": person.experience,
            # The small term keeps products such as 100 x 0.29 from falling short of 29.
            "hidden": max(math.floor(mapping.hidden_per_cfmt * person.cfmt + 1e-9), 1),
            "epochs": math.floor(mapping.epochs_per_experience * person.experience + 0.5 + 1e-9),
        }
        for person in people
    ]


def simulated_people(seed: int, design: Simulated) -> list[Person]:
    spreads = (design.cfmt, design.cfmt.range), (design.experience, design.mapping.experience_range)
    people = []
    for number in range(*design.numbers):
        random = stream(seed, "person", number)
        cfmt, experience = (
            min(max(random.normal(normal.mean, normal.sd), low), high)
            for normal, (low, high) in spreads
        )
        people.append(Person(id=f"simulated_{number + 1}", cfmt=cfmt, experience=experience))
    return people


def simulated_levels(seed: int, design: Levels) -> list[Subject]:
    def cuts(levels: list[int], sd: float) -> Any:
        places = np.arange(len(levels)) - (len(levels) - 1) / 2
        odds = np.exp(-((places / sd) ** 2) / 2)
        return odds.cumsum()[:-1] / odds.sum()

    by_hidden, by_epochs = (
        cuts(design.hidden, design.hidden_sd),
        cuts(design.epochs, design.epochs_sd),
    )
    subjects = []
    for number in range(*design.numbers):
        random = stream(seed, "levels", design.category, number)
        hidden = design.hidden[by_hidden.searchsorted(random.random())]
        epochs = design.epochs[by_epochs.searchsorted(random.random())]
        subjects.append({"subject": f"simulated_{number + 1}", "hidden": hidden, "epochs": epochs})
    return subjects


def build(seed: int, design: Cohort) -> tuple[list[Subject], Identity]:
    """The subjects, and what their networks' random streams derive from."""
    match design:
        case People():
            return from_people(design.people, design.mapping), (seed, "network", "")
        case Simulated():
            return from_people(simulated_people(seed, design), design.mapping), (
                seed,
                "network",
                "",
            )
        case Levels():
            return simulated_levels(seed, design), (seed, "network", design.category)
        case Alike():
            alike = {"hidden": design.hidden, "epochs": design.epochs}
            return [{"subject": n, **alike} for n in range(design.count)], (seed, design.name)
