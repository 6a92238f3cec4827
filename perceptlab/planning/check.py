"""What the check of a study's inputs is given."""

from perceptlab.base.notes import Note
from perceptlab.models.expertise.settings import Sample
from perceptlab.planning.cases import Case
from perceptlab.planning.cost import pictures
from perceptlab.planning.expertise import cohorts, datasets, sources, trials
from perceptlab.planning.rules import FileSetting
from perceptlab.planning.targets import target_of
from perceptlab.planning.user_files import content, user_path

STUDIES = "expertise", "cost"


def studies(case: Case) -> list[Case]:
    """Those whose inputs the target reads."""
    sections = target_of(case).sections
    return [case.at(study=name) for name in STUDIES if name in sections]


def read_datasets(case: Case) -> list[Case]:
    """The data sets of this study that are read, not generated."""
    if case["study"] != "expertise":
        return []
    return [dataset for dataset in datasets.every(case) if not datasets.is_generated(dataset)]


def dataset_names(case: Case) -> list[str]:
    return [dataset["dataset"] for dataset in read_datasets(case)]


def listed_conditions(case: Case) -> list[Case]:
    """Each of those data sets under each condition that its manifest lists."""
    return [
        dataset.at(condition=name)
        for dataset in read_datasets(case)
        for name in sources.listed_conditions(dataset)
    ]


def sample(case: Case) -> Sample | None:
    return case.config.expertise.sample if read_datasets(case) else None


def has_responses(case: Case) -> bool:
    return case["study"] == "expertise" and bool(case.config.expertise.responses)


def has_trials(case: Case) -> bool:
    return case["study"] == "expertise" and trials.given(case)


def has_pictures(case: Case) -> bool:
    return case["study"] == "cost" and pictures.given(case)


def has_photograph(case: Case) -> bool:
    return case["study"] == "cost" and bool(case.config.cost.stimuli.foliage.photograph)


def photograph(case: Case) -> FileSetting:
    place = case.config.cost.stimuli.foliage.photograph or ""
    file = content(case.plan, user_path(place, "cost.stimuli.foliage.photograph"))
    return FileSetting(place, (place, file.sha256), [file.state])


def picture_checksums(case: Case) -> dict[str, str]:
    return pictures.checksums(case) if has_pictures(case) else {}


def notes(case: Case) -> list[Note]:
    """Those that planning has come by. The jobs that read the sources have the rest."""
    if case["study"] == "cost":
        return pictures.notes(case) if has_pictures(case) else []
    of_datasets = [note for dataset in read_datasets(case) for note in sources.notes(dataset)]
    return [*of_datasets, *cohorts.notes(case), *trials.notes(case)]
