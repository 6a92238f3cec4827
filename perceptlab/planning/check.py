"""What the check of a study's inputs is given."""

from perceptlab.base.notes import Note
from perceptlab.models.expertise.settings import Sample
from perceptlab.planning.cost import pictures
from perceptlab.planning.expertise import cohorts, datasets
from perceptlab.planning.results import target_of
from perceptlab.planning.stages import Case

STUDIES = "expertise", "cost"


def studies(case: Case) -> list[Case]:
    """Those whose own inputs the target reads."""
    read = target_of(case).sections
    return [case.at(study=name) for name in STUDIES if name in read]


def own_sets(case: Case) -> list[Case]:
    chosen = datasets.every(case) if case["study"] == "expertise" else []
    return [one for one in chosen if datasets.source(one).kind != "generated"]


def own_conditions(case: Case) -> list[Case]:
    return [
        one.at(condition=name) for one in own_sets(case) for name in datasets.own_conditions(one)
    ]


def has_pictures(case: Case) -> bool:
    return case["study"] == "cost" and bool(case.config.cost.images)


def sample(case: Case) -> Sample | None:
    return case.config.expertise.sample if own_sets(case) else None


def notes(case: Case) -> list[Note]:
    """Those that planning has come by."""
    if case["study"] == "cost":
        return pictures.notes(case) if has_pictures(case) else []
    return [*(note for one in own_sets(case) for note in datasets.notes(one)), *cohorts.notes(case)]
