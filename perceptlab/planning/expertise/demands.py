"""Generous guesses at the memory and time of the expertise study's jobs."""

import math

from perceptlab.base import limits
from perceptlab.planning.cases import Case
from perceptlab.planning.expertise import cohorts, datasets, sources
from perceptlab.planning.rules import Demand, FileSetting
from perceptlab.planning.user_files import decoding_megabytes, size_in_bytes

_SECONDS_PER_SUBJECT = 0.05  # Several times the usual, so that slow nodes and larger sets fit.
_BYTES_PER_PACKED_IMAGE = 20_000
_IMAGES_IN_A_DOWNLOAD = 5_000


def _rough_image_count(case: Case) -> int:
    source = sources.to_read(case)
    if isinstance(source, FileSetting):
        if source.value.kind == "features":
            packed_bytes = sum(map(size_in_bytes, source.states))
        else:
            packed_bytes = source.value.path.stat().st_size if source.value.path.is_file() else 0
        return len(source.states) + packed_bytes // _BYTES_PER_PACKED_IMAGE
    if source.kind == "generated":
        return math.prod(datasets.generated_counts(case))
    return _IMAGES_IN_A_DOWNLOAD


def whole_datasets(case: Case) -> Demand:
    """Of a job that holds a data set, and any others that share its PCA."""
    images = sum(map(_rough_image_count, datasets.fitted_on(case)))
    if datasets.has_images(case):
        megabytes_each = case.config.expertise.image_size**2 * 4e-6
    else:
        megabytes_each = 1 / 15
    return Demand(500 + min(images, limits.FILES) * megabytes_each, images / 5)


def decoding(case: Case) -> Demand:
    holding = whole_datasets(case)
    source = sources.to_read(case)
    states = source.states if isinstance(source, FileSetting) else []
    return Demand(holding.megabytes + decoding_megabytes(states), holding.seconds)


def all_draws(case: Case) -> Demand:
    by_dataset = [whole_datasets(dataset) for dataset in datasets.every(case)]
    return Demand(
        megabytes=max(demand.megabytes for demand in by_dataset),
        seconds=sum(demand.seconds for demand in by_dataset),
    )


def cohort_batch(case: Case) -> Demand:
    subjects = case.config.jobs.subjects
    return Demand(100 + subjects / 200, subjects * _SECONDS_PER_SUBJECT)


def population_batch(case: Case) -> Demand:
    """It also holds the scores at every level of experience, and all the data sets' entries."""
    cohort = cohort_batch(case)
    return Demand(cohort.megabytes + 200 + case.config.jobs.subjects / 20, 8 * cohort.seconds)


def export(case: Case) -> Demand:
    return Demand(600, cohorts.size(case) / 20)


def power(case: Case) -> Demand:
    pool = case.config.power.pool
    return Demand(100 + pool / 100, pool / 100)
