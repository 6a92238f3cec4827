"""Who the subjects are: each one's hidden units (ability) and epochs on objects (experience)."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from perceptlab.base.streams import Identity, stream
from perceptlab.models.expertise.cohort_designs import (
    Alike,
    CohortDesign,
    Levels,
    People,
    Person,
    Simulated,
)
from perceptlab.models.expertise.settings import Mapping

Subject = dict[str, Any]  # The first columns of a subject's row.


def hidden_units(cfmt: Any, per_cfmt: float) -> Any:
    # The small term keeps products such as 100 x 0.29 from falling short of 29.
    return np.maximum(np.floor(per_cfmt * cfmt + 1e-9), 1).astype(int)


def epochs_on_objects(experience: Any, mapping: Mapping) -> Any:
    return np.floor(mapping.epochs_per_experience * experience + 0.5 + 1e-9).astype(int)


def position_at(shares: Any, count: int, sd: float) -> Any:
    """The position in a list at these quantiles of Gaussian odds that centre on its middle."""
    odds = np.exp(-(((np.arange(count) - (count - 1) / 2) / sd) ** 2) / 2)
    return (odds.cumsum()[:-1] / odds.sum()).searchsorted(shares)


def from_people(people: Iterable[Person], mapping: Mapping) -> list[Subject]:
    """One network for each person."""

    def schooling(experience: float) -> Subject:
        return {"experience": experience, "epochs": int(epochs_on_objects(experience, mapping))}

    return [
        {
            "subject": person.id,
            "cfmt": person.cfmt,
            "experience": person.experience,
            "hidden": int(hidden_units(person.cfmt, mapping.hidden_per_cfmt)),
            **schooling(person.experience),
            "by_category": {
                name: None if own is None else schooling(own)
                for name, own in person.by_category.items()
            },
        }
        for person in people
    ]


def with_category(subject: Subject, category: str) -> Subject | None:
    """The subject with their experience of this category, or None if that is not known."""
    rest = dict(subject)
    own = rest.pop("by_category", {}).get(category, {})
    return None if own is None else rest | own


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
    subjects = []
    for number in range(*design.numbers):
        random = stream(seed, "levels", design.category, number)
        hidden = design.hidden[position_at(random.random(), len(design.hidden), design.hidden_sd)]
        epochs = design.epochs[position_at(random.random(), len(design.epochs), design.epochs_sd)]
        subjects.append({"subject": f"simulated_{number + 1}", "hidden": hidden, "epochs": epochs})
    return subjects


def build(seed: int, design: CohortDesign) -> tuple[list[Subject], Identity]:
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
