"""Who is in each batch of Experiment 1's cohort, and how they train."""

import math
from functools import cache

from perceptlab.base.notes import Note
from perceptlab.io.tables.settings import TableSource
from perceptlab.models.expertise.cohort_designs import ListedPeople, Participant, Person, Simulated
from perceptlab.models.expertise.settings import Columns, Scales
from perceptlab.planning.cases import Case, batch_bounds, in_batches
from perceptlab.planning.plan import Plan
from perceptlab.planning.user_files import user_table


@cache
def _read_once(
    plan: Plan,
    source: TableSource,
    scales: Scales,
    experience_range: tuple[float, ...],
    columns: Columns,
    stand_ins: tuple[tuple[str, str | None], ...],
    usual_experience: float,
) -> tuple[list[Participant], list[Note]]:
    # The readers of tables are slow to import, and a host that runs under conda may lack them.
    from perceptlab.lab.recognition.participants import read_participants

    return read_participants(
        source, scales, list(experience_range), columns, dict(stand_ins), usual_experience
    )


def _usual_experience(case: Case) -> float:
    """The simulated people's mean, within the scale."""
    low, high = case.config.expertise.mapping.experience_range
    return min(max(case.config.expertise.moderation.experience.mean, low), high)


def _read(case: Case) -> tuple[list[Participant], list[Note]]:
    expertise = case.config.expertise
    if not expertise.participants:
        return [], []
    return _read_once(
        case.plan,
        user_table(case.plan, expertise.participants, "expertise.participants").source,
        expertise.scales,
        tuple(expertise.mapping.experience_range),
        expertise.columns,
        tuple((name, case.config.datasets[name].stand_in) for name in expertise.objects),
        _usual_experience(case),
    )


def participants(case: Case) -> list[Participant]:
    return _read(case)[0]


def notes(case: Case) -> list[Note]:
    return _read(case)[1]


def has_object_scores(case: Case) -> bool:
    """Whether there are participants who took a test of objects."""
    return any(person.vet is not None or person.vet_by_category for person in participants(case))


def assumed_experience(case: Case) -> float | None:
    """What every participant's network trains for, if their table has no experience."""
    is_rated = all(person.has_experience for person in participants(case))
    return None if is_rated else _usual_experience(case)


def has_scores_and_experience(case: Case) -> bool:
    """Whether the participants' own scores can be shown in groups by experience."""
    return has_object_scores(case) and assumed_experience(case) is None


def other_columns(case: Case) -> dict[str, dict[str, str | float | None]]:
    return {person.id: person.others for person in participants(case) if person.others}


def size(case: Case) -> int:
    return len(participants(case)) or case.config.expertise.moderation.subjects


def batches(case: Case) -> list[Case]:
    return in_batches(case, size(case), case.config.jobs.subjects)


def batch(case: Case) -> ListedPeople | Simulated:
    """This batch of the participants or, if there are none, of simulated people."""
    expertise = case.config.expertise
    start, stop = batch_bounds(case, size(case), case.config.jobs.subjects)
    if in_batch := participants(case)[start:stop]:
        # Without their other columns, so that correcting one trains nothing.
        fields = set(Person.model_fields)
        people = [Person(**participant.model_dump(include=fields)) for participant in in_batch]
        return ListedPeople(people=people, mapping=expertise.mapping)
    return Simulated(
        numbers=(start, stop),
        cfmt=expertise.moderation.cfmt,
        experience=expertise.moderation.experience,
        mapping=expertise.mapping,
    )


def most_epochs(case: Case) -> int:
    mapping = case.config.expertise.mapping
    return math.ceil(mapping.epochs_per_experience * mapping.experience_range[1])


def schedule(case: Case) -> dict[str, int | None]:
    """Whether experience is a number of epochs, or a frequency within a fixed span of them."""
    return {"span": case.config.expertise.moderation.span(most_epochs(case))}


def for_memory_test(case: Case) -> list[Case]:
    """Experiment 1's networks, with the kind of experience that the memory test asks for."""
    experience_as = case.config.expertise.memory.experience_as
    return [case.under({"expertise.moderation.experience_as": experience_as})]


def for_basic_level(case: Case) -> list[Case]:
    """The same for the basic-level control. Telling categories apart needs the pooled PCA."""
    experience_as = case.config.expertise.basic_level.experience_as
    changes = {"expertise.moderation.experience_as": experience_as, "expertise.pca.fit": "pooled"}
    return [case.under(changes)]
