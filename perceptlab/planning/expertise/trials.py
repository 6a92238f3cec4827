"""A lab's own trial list, and the pictures that it shows."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from perceptlab.base.digests import digest
from perceptlab.base.errors import InputError
from perceptlab.base.notes import Note
from perceptlab.io.datasets.settings import Source
from perceptlab.lab.recognition.trials.design import Trial, TrialList, Viewing
from perceptlab.lab.recognition.trials.settings import TrialSource
from perceptlab.planning.cases import Case
from perceptlab.planning.expertise import cohorts, datasets, demands, front_ends, sources
from perceptlab.planning.expertise.weights import Weights
from perceptlab.planning.plan import Plan
from perceptlab.planning.rules import Demand, FileSetting
from perceptlab.planning.user_files import content, decoding_megabytes, user_path, user_table

_KEY = "expertise.trials"
_SECONDS_PER_PICTURE = 0.2
_SECONDS_PER_COMPARISON = 2e-6  # of two pictures, by all of a subject's copies


def given(case: Case) -> bool:
    return bool(case.config.expertise.trials)


def _source(case: Case) -> TrialSource:
    source = case.config.expertise.trials
    if not source:
        raise InputError(f"There is no trial list. Set {_KEY} to yours.")
    return source


def place(case: Case) -> str:
    return str(user_path(_source(case).path, _KEY))


@cache
def _read_once(
    plan: Plan, source: TrialSource, viewings: tuple[tuple[str, Viewing], ...]
) -> TrialList:
    # The readers of tables are slow to import.
    from perceptlab.lab.recognition.trials.trial_table import read_trial_list

    path = Path(user_table(plan, source, _KEY).source.path)
    return read_trial_list(source.at(path), dict(viewings))


def _read(case: Case) -> TrialList:
    viewings = tuple(
        (dataset["dataset"], Viewing(datasets.has_images(dataset), sources.has_masks(dataset)))
        for dataset in datasets.every(case)
    )
    return _read_once(case.plan, _source(case), viewings)


def listed(case: Case) -> list[Trial]:
    return _read(case).trials


def levels(case: Case) -> dict[str, list[str]]:
    """By factor, each trial's level."""
    return _read(case).levels


def notes(case: Case) -> list[Note]:
    return _read(case).notes if given(case) else []


def shown_datasets(case: Case) -> list[Case]:
    """Those that have trials."""
    shown = _read(case).pictures
    return [dataset for dataset in datasets.every(case) if dataset["dataset"] in shown]


def dataset_names(case: Case) -> list[str]:
    return [dataset["dataset"] for dataset in shown_datasets(case)]


def pictures(case: Case) -> FileSetting:
    """Those of this data set's trials. They count by their names and contents."""
    shown = _read(case).pictures[case["dataset"]]
    checksums = []
    states = []
    for picture in shown:
        files = [content(case.plan, Path(file)) for file in (picture.file, picture.mask) if file]
        checksums.append([picture.name, *(file.sha256 for file in files)])
        states += [file.state for file in files]
    return FileSetting(shown, digest(checksums), states)


def framing(case: Case) -> Source:
    """How this data set's trials are decoded and cropped."""
    source = datasets.source(case)
    return Source(
        kind="manifest",
        place=_KEY,
        crop=None if _source(case).crop is False else source.crop,
        bit_depth=source.bit_depth,
        colour_profiles=case.config.colour_profiles,
    )


def square(weights: Weights) -> Callable[[Case], tuple[int, str | None]]:
    """The side of what the front end takes and, if that is in colour, how it is resized."""

    def of_case(case: Case) -> tuple[int, str | None]:
        if front_ends.is_pretrained(case):
            return weights.side(case), weights.resizing_method(case)
        return case.config.expertise.image_size, None

    return of_case


def output_by_front_end(built_in: str, pretrained: str) -> Callable[[Case], str]:
    return lambda case: pretrained if front_ends.is_pretrained(case) else built_in


def is_first_batch(case: Case) -> bool:
    return bool(case["batch"] == 1)


def checksums(case: Case) -> dict[str, str]:
    """For the record: one of the table, and one of all its pictures."""
    if not given(case):
        return {}
    source = _source(case)
    of_pictures = [pictures(dataset).content for dataset in shown_datasets(case)]
    return {
        source.path: user_table(case.plan, source, _KEY).sha256,
        f"{source.path} pictures": digest(of_pictures),
    }


def decoding(case: Case) -> Demand:
    """Of a job that reads this data set's trials, and perhaps the set itself."""
    states = pictures(case).states
    of_dataset = demands.decoding(case)
    return Demand(
        megabytes=max(of_dataset.megabytes, decoding_megabytes(states)) + len(states) / 20,
        seconds=of_dataset.seconds + 3 * len(states) * _SECONDS_PER_PICTURE,
    )


def passing_through(weights: Weights) -> Callable[[Case], Demand]:
    """Of the job that passes this data set's trials through a pretrained model."""
    return lambda case: weights.demand_for(case, decoding(case).seconds)


def taking(case: Case) -> Demand:
    subjects = min(case.config.jobs.subjects, cohorts.size(case))
    picture_count = sum(map(len, _read(case).pictures.values()))
    comparisons = sum(
        len(trial.options) * len(trial.studied or trial.options) for trial in listed(case)
    )
    batch = demands.cohort_batch(case)
    return Demand(
        megabytes=batch.megabytes + 200 + picture_count / 20,
        seconds=batch.seconds + subjects * comparisons * _SECONDS_PER_COMPARISON,
    )
