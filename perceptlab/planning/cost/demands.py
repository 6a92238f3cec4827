"""Generous guesses at the memory and time of the cost study's jobs."""

from perceptlab.planning.cases import Case
from perceptlab.planning.cost import picture_batches
from perceptlab.planning.rules import Demand
from perceptlab.planning.user_files import decoding_megabytes

_MOST_CONDITIONS = 6  # in one of the paper's experiments


def drawing(case: Case) -> Demand:
    pixels = case.config.cost.stimuli.pixels**2
    return Demand(100 + pixels * 8e-5, case.config.jobs.pictures * pixels * 2e-6)


def decoding(case: Case) -> Demand:
    states = picture_batches.files(case).states
    return Demand(decoding_megabytes(states), 2 * case.config.jobs.pictures)


def _scoring(case: Case, starts: int) -> Demand:
    cost = case.config.cost
    pictures = case.config.jobs.pictures
    if cost.model.ica.keep == "most_non_gaussian":  # It has to find every feature.
        starts *= cost.model.patch**2
    patch_values = (cost.image_size * cost.model.patch) ** 2
    return Demand(
        megabytes=100 + (patch_values + pictures * cost.image_size**2) * 6e-5,
        seconds=pictures * starts * patch_values * 3e-8,
    )


def scoring_patterns(case: Case) -> Demand:
    cost = case.config.cost
    readings = 1 + 3 * len(cost.readings)  # The others are slower than the configured one.
    return _scoring(case, _MOST_CONDITIONS * cost.starts_per_pattern * readings)


def scoring_pictures(case: Case) -> Demand:
    return _scoring(case, case.config.cost.starts)
