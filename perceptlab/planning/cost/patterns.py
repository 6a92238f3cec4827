"""The cost paper's drawn patterns, and the readings of its method that they are scored under."""

from itertools import product

from perceptlab.io.images.settings import ColourProfiles
from perceptlab.models.cost.settings import CONFIGURED, READINGS, CostModel
from perceptlab.papers.cost import designs
from perceptlab.papers.cost.settings import Geometry
from perceptlab.planning.cases import Case, batch_bounds, in_batches
from perceptlab.planning.rules import FileSetting
from perceptlab.planning.user_files import content, user_path

IN_WORDS = "generated stimuli (our reconstructions)"


def experiments(case: Case) -> list[Case]:
    return [case.at(experiment=name) for name in designs.FACTORS]


def conditions(case: Case) -> list[str]:
    return designs.conditions(case["experiment"])


def batches(case: Case) -> list[Case]:
    return in_batches(case, case.config.cost.patterns, case.config.jobs.pictures)


def first_batch(case: Case) -> list[Case]:
    return [case.at(batch=1)]


def numbers(case: Case) -> tuple[int, int]:
    """Where this batch's patterns start and stop, within each condition."""
    return batch_bounds(case, case.config.cost.patterns, case.config.jobs.pictures)


def file_names(case: Case) -> list[str]:
    """Of this batch's patterns."""
    pairs = product(conditions(case), range(*numbers(case)))
    return [f"{designs.pattern_name(condition, number)}.png" for condition, number in pairs]


def geometry(case: Case) -> Geometry | FileSetting:
    geometry: Geometry = getattr(case.config.cost.stimuli, case["experiment"])
    photograph = getattr(geometry, "photograph", None)
    if not photograph:
        return geometry
    file = content(case.plan, user_path(photograph, "cost.stimuli.foliage.photograph"))
    return FileSetting(geometry, (geometry, file.sha256), [file.state])


def colour_profiles(case: Case) -> ColourProfiles:
    """The setting matters only with a photograph, so it redraws nothing else."""
    has_photograph = case["experiment"] == "foliage" and case.config.cost.stimuli.foliage.photograph
    return case.config.colour_profiles if has_photograph else "ignore"


def readings(case: Case) -> dict[str, Case]:
    """This case under each reading, with the configured one first."""
    cases = {CONFIGURED: case}
    for name in case.config.cost.readings:
        centre, whitening, keep = READINGS[name]
        cases[name] = case.under(
            {
                "cost.model.centre": centre,
                "cost.model.whitening": whitening,
                "cost.model.ica.keep": keep,
            }
        )
    return cases


def models(case: Case) -> list[tuple[str, CostModel]]:
    """Each reading's name and model."""
    return [(name, reading.config.cost.model) for name, reading in readings(case).items()]


def configured_model(case: Case) -> list[tuple[str, CostModel]]:
    return [(CONFIGURED, case.config.cost.model)]
