"""What the rules ask about the cost study's drawn patterns."""

from perceptlab.models.cost.settings import CONFIGURED, READINGS, CostModel
from perceptlab.papers.cost.settings import Geometry
from perceptlab.planning.stages import Case, Demand, UserFiles, batch_count, batch_numbers
from perceptlab.planning.user_files import content, user_path

DATA = "generated stimuli (our reconstructions)"


def batches(case: Case) -> list[Case]:
    return [
        case.at(batch=n) for n in batch_count(case.config.cost.patterns, case.config.jobs.pictures)
    ]


def reading_names(case: Case) -> list[str]:
    return [CONFIGURED, *dict.fromkeys(case.config.cost.readings)]


def readings(case: Case) -> list[Case]:
    keys = "cost.model.centre", "cost.model.whitening", "cost.model.ica.keep"
    return [
        case,
        *(case.under(dict(zip(keys, READINGS[n], strict=True))) for n in reading_names(case)[1:]),
    ]


def models(case: Case) -> list[tuple[str, CostModel]]:
    """Each reading's name and model, with the configured one first."""
    return list(
        zip(reading_names(case), (own.config.cost.model for own in readings(case)), strict=True)
    )


def numbers(case: Case) -> tuple[int, int]:
    return batch_numbers(case, case.config.cost.patterns, case.config.jobs.pictures)


def geometry(case: Case) -> Geometry | UserFiles:
    own: Geometry = getattr(case.config.cost.stimuli, case["experiment"])
    if not (photograph := getattr(own, "photograph", None)):
        return own
    state, sha256 = content(case.plan, user_path(photograph, "cost.stimuli.foliage.photograph"))
    return UserFiles(own, (own, sha256), [state])


def drawing_demand(case: Case) -> Demand:
    pixels = case.config.cost.stimuli.pixels**2
    return Demand(100 + pixels * 8e-5, case.config.jobs.pictures * pixels * 2e-6)


def scoring_demand(case: Case) -> Demand:
    cost, count = case.config.cost, case.config.jobs.pictures
    starts = (
        6 * cost.starts_per_pattern * (1 + 3 * len(cost.readings))
        if "experiment" in case.labels
        else cost.starts
    )
    starts *= cost.model.patch**2 if cost.model.ica.keep == "most_non_gaussian" else 1
    values = (cost.image_size * cost.model.patch) ** 2
    return Demand(
        100 + (values + count * cost.image_size**2) * 6e-5, count * starts * values * 3e-8
    )
