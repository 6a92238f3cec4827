"""What the rules ask about subjects: who is in each batch, and how they train."""

import math
from collections.abc import Callable
from functools import cache
from pathlib import Path

from perceptlab.base.notes import Note
from perceptlab.models.expertise.cohort_designs import Participant, People, Person, Simulated
from perceptlab.models.expertise.settings import Columns, Scales
from perceptlab.planning.expertise import datasets
from perceptlab.planning.plan import Plan
from perceptlab.planning.stages import Case, Demand, Spread, batch_count, batch_numbers
from perceptlab.planning.user_files import user_path

_SECONDS_PER_SUBJECT = 0.05  # Several times the usual, so that slow nodes and larger sets fit.


@cache
def _read(
    plan: Plan,
    path: Path,
    scales: Scales,
    ratings: tuple[float, ...],
    columns: Columns,
    categories: tuple[tuple[str, str | None], ...],
) -> tuple[list[Participant], list[Note]]:
    from perceptlab.lab.recognition.participants import read_participants

    return read_participants(path, scales, list(ratings), columns, dict(categories))


def _table(case: Case) -> tuple[list[Participant], list[Note]]:
    chosen = case.config.expertise
    if not chosen.participants:
        return [], []
    path = user_path(chosen.participants, "expertise.participants")
    ratings = tuple(chosen.mapping.experience_range)
    categories = tuple((name, case.config.datasets[name].stand_in) for name in chosen.objects)
    return _read(case.plan, path, chosen.scales, ratings, chosen.columns, categories)


def participants(case: Case) -> list[Participant]:
    return _table(case)[0]


def notes(case: Case) -> list[Note]:
    return _table(case)[1]


def has_own_scores(case: Case) -> bool:
    return any(person.vet is not None or person.vet_by_category for person in participants(case))


def other_columns(case: Case) -> dict[str, dict[str, str | float | None]]:
    return {person.id: person.others for person in participants(case) if person.others}


def count(case: Case) -> int:
    """Of Experiment 1's subjects."""
    return len(participants(case)) or case.config.expertise.moderation.subjects


def batches(total: Callable[[Case], int] = count) -> Spread:
    return lambda case: [
        case.at(batch=n) for n in batch_count(total(case), case.config.jobs.subjects)
    ]


def numbers(case: Case, total: int) -> tuple[int, int]:
    return batch_numbers(case, total, case.config.jobs.subjects)


def batch(case: Case) -> People | Simulated:
    """This batch of Experiment 1's subjects."""
    chosen, own = case.config.expertise, numbers(case, count(case))
    if people := participants(case)[slice(*own)]:
        # Without their other columns, so that correcting one trains nothing.
        known = [Person(**p.model_dump(include=set(Person.model_fields))) for p in people]
        return People(people=known, mapping=chosen.mapping)
    design = chosen.moderation
    return Simulated(
        numbers=own, cfmt=design.cfmt, experience=design.experience, mapping=chosen.mapping
    )


def most_epochs(case: Case) -> int:
    mapping = case.config.expertise.mapping
    return math.ceil(mapping.epochs_per_experience * mapping.experience_range[1])


def schedule(case: Case) -> dict[str, int | None]:
    return {"span": case.config.expertise.moderation.span(most_epochs(case))}


def trained_as(experiment: str) -> Spread:
    """Experiment 1's cohort, with the kind of experience that `experiment` asks for."""

    def spread(case: Case) -> list[Case]:
        kind = getattr(case.config.expertise, experiment).experience_as
        return [case.under({"expertise.moderation.experience_as": kind})]

    return spread


def simulated_in_words(case: Case) -> str:
    return f"{datasets.as_tested(case)}; simulated people"


def in_words(case: Case) -> str:
    """The data sets and the people, for tables and figures."""
    if participants(case):
        return f"{datasets.as_tested(case)}; one network for each participant"
    return simulated_in_words(case)


def demand(case: Case) -> Demand:
    """Of a job on one batch."""
    subjects = case.config.jobs.subjects
    return Demand(100 + subjects / 200, subjects * _SECONDS_PER_SUBJECT)
