"""Who the subjects are: each one's hidden units (ability) and epochs on objects (experience)."""

from collections.abc import Iterable, Sequence
from typing import NotRequired, TypedDict

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from perceptlab.base.streams import Identity, stream
from perceptlab.models.expertise.cohort_designs import (
    Alike,
    CohortDesign,
    Levels,
    ListedPeople,
    Person,
    Simulated,
)
from perceptlab.models.expertise.settings import Normal, ScoreMapping

_ROUNDING_SLACK = 1e-9  # This keeps products such as 100 x 0.29 from falling short of 29.


class CategoryExperience(TypedDict):
    """A person's experience of one category, and the epochs that it maps to."""

    experience: float
    epochs: int


class Subject(TypedDict):
    """The first columns of a subject's row. It is a plain dict, and is saved as JSON."""

    subject: int | str
    hidden: int
    epochs: int
    cfmt: NotRequired[float]
    experience: NotRequired[float]
    by_category: NotRequired[dict[str, CategoryExperience | None]]  # None is a gap
    draw: NotRequired[int]  # in a population


def hidden_units(cfmt: float | NDArray[np.float64], per_cfmt: float) -> NDArray[np.int64]:
    """The hidden units for each CFMT score: rounded down, but at least 1."""
    units = np.floor(per_cfmt * cfmt + _ROUNDING_SLACK)
    return np.asarray(np.maximum(units, 1), int)


def epochs_on_objects(
    experience: float | NDArray[np.float64], mapping: ScoreMapping
) -> NDArray[np.int64]:
    """The epochs for each rating of experience: the nearest number, with halves rounded up."""
    epochs = np.floor(mapping.epochs_per_experience * experience + 0.5 + _ROUNDING_SLACK)
    return np.asarray(epochs, int)


def position_at(shares: float | NDArray[np.float64], count: int, sd: float) -> NDArray[np.intp]:
    """The position in a list at these quantiles of Gaussian odds that centre on its middle."""
    z_scores = (np.arange(count) - (count - 1) / 2) / sd
    odds = np.exp(-(z_scores**2) / 2)
    edges = odds.cumsum()[:-1] / odds.sum()
    return np.asarray(edges.searchsorted(shares))


def _from_person(person: Person, mapping: ScoreMapping) -> Subject:
    by_category: dict[str, CategoryExperience | None] = {}
    for category, experience in person.by_category.items():
        if experience is None:
            by_category[category] = None
        else:
            epochs = int(epochs_on_objects(experience, mapping))
            by_category[category] = {"experience": experience, "epochs": epochs}
    return {
        "subject": person.id,
        "cfmt": person.cfmt,
        "experience": person.experience,
        "hidden": int(hidden_units(person.cfmt, mapping.hidden_per_cfmt)),
        "epochs": int(epochs_on_objects(person.experience, mapping)),
        "by_category": by_category,
    }


def from_people(people: Iterable[Person], mapping: ScoreMapping) -> list[Subject]:
    """One subject for each person."""
    return [_from_person(person, mapping) for person in people]


def with_category(subject: Subject, category: str) -> Subject | None:
    """The subject with their experience of this category, or None if that is not known."""
    learner = subject.copy()
    by_category = learner.pop("by_category", {})
    if category in by_category:
        of_category = by_category[category]
        if of_category is None:
            return None
        learner["experience"] = of_category["experience"]
        learner["epochs"] = of_category["epochs"]
    return learner


def _draw_clipped(random: Generator, normal: Normal, bounds: Sequence[float]) -> float:
    low, high = bounds
    return min(max(random.normal(normal.mean, normal.sd), low), high)


def simulated_people(seed: int, design: Simulated) -> list[Person]:
    """People whose scores depend on their number alone, whatever batch they are in."""
    people = []
    for number in range(*design.numbers):
        random = stream(seed, "person", number)
        cfmt = _draw_clipped(random, design.cfmt, design.cfmt.range)
        experience = _draw_clipped(random, design.experience, design.mapping.experience_range)
        people.append(Person(id=f"simulated_{number + 1}", cfmt=cfmt, experience=experience))
    return people


def _draw_level(random: Generator, levels: Sequence[int], sd: float) -> int:
    return levels[int(position_at(random.random(), len(levels), sd))]


def simulated_levels(seed: int, design: Levels) -> list[Subject]:
    """Subjects whose hidden units and epochs are drawn independently from the design's lists."""
    subjects: list[Subject] = []
    for number in range(*design.numbers):
        random = stream(seed, "levels", design.category, number)
        hidden = _draw_level(random, design.hidden, design.hidden_sd)
        epochs = _draw_level(random, design.epochs, design.epochs_sd)
        subjects.append({"subject": f"simulated_{number + 1}", "hidden": hidden, "epochs": epochs})
    return subjects


def build_cohort(seed: int, design: CohortDesign) -> tuple[list[Subject], Identity]:
    """The subjects, and what their networks' random streams derive from."""
    match design:
        case ListedPeople():
            return from_people(design.people, design.mapping), (seed, "network", "")
        case Simulated():
            people = simulated_people(seed, design)
            return from_people(people, design.mapping), (seed, "network", "")
        case Levels():
            return simulated_levels(seed, design), (seed, "network", design.category)
        case Alike():
            subjects: list[Subject] = [
                {"subject": number, "hidden": design.hidden, "epochs": design.epochs}
                for number in range(design.count)
            ]
            return subjects, (seed, design.name)
