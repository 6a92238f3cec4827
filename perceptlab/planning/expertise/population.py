"""Which networks each job of a population trains."""

from collections.abc import Iterator

from perceptlab.models.expertise.settings import Sample
from perceptlab.papers.expertise.population.settings import Listed, Rated, Run, Tested
from perceptlab.planning.expertise import cohorts, datasets
from perceptlab.planning.stages import Case, Demand

_CONTROLS = {
    None: "",
    "noise": "; CONTROL with noise in place of the images",
    "shuffled_labels": "; CONTROL with shuffled labels",
}


def sample(case: Case) -> Sample:
    """`draw` picks the draw of the paper's own cohorts, and so changes no population."""
    return case.config.expertise.sample.model_copy(update={"draw": 0})


def count(case: Case) -> int:
    design = case.config.expertise.population
    return design.draws * design.networks


batches = cohorts.batches(count)


def pieces(case: Case, first: int, each: int) -> Iterator[tuple[int, int, int]]:
    """This batch's part of the `each` networks of every draw, which count from `first`."""
    start, stop = cohorts.numbers(case, case.config.expertise.population.draws * each)
    for draw in range(start // each, (stop - 1) // each + 1):
        yield draw, first + max(start - draw * each, 0), first + min(stop - draw * each, each)


def rated(case: Case) -> Rated:
    chosen = case.config.expertise
    design = chosen.moderation
    return Rated(experience=design.experience, mapping=chosen.mapping, edges=design.group_edges)


def listed(case: Case) -> Listed:
    design = case.config.expertise.single_category
    return Listed(levels=design.epochs, sd=design.epochs_sd)


def moderation(case: Case) -> Run:
    chosen = case.config.expertise
    return Run(
        name="moderation",
        pieces=list(pieces(case, 0, chosen.population.networks)),
        ability=Tested(cfmt=chosen.moderation.cfmt, hidden_per_cfmt=chosen.mapping.hidden_per_cfmt),
        most_epochs=cohorts.most_epochs(case),
        saved_epochs=chosen.population.saved_epochs,
        exact_epochs=[],
        as_frequency=rated(case) if chosen.moderation.experience_as == "frequency" else None,
    )


def single_category(case: Case) -> Run:
    design = case.config.expertise.single_category
    return Run(
        name="single_category",
        pieces=list(pieces(case, 0, case.config.expertise.population.networks)),
        ability=Listed(levels=design.hidden, sd=design.hidden_sd),
        most_epochs=max(design.epochs),
        saved_epochs=[],
        exact_epochs=design.epochs,
        as_frequency=listed(case) if design.experience_as == "frequency" else None,
    )


def control_in_words(case: Case) -> str:
    return _CONTROLS[case.config.expertise.population.control]


def in_words(case: Case) -> str:
    return cohorts.simulated_in_words(case) + control_in_words(case)


def drawing_demand(case: Case) -> Demand:
    each = [datasets.demand(one) for one in datasets.every(case)]
    return Demand(max(own.megabytes for own in each), sum(own.seconds for own in each))


def demand(case: Case) -> Demand:
    """Of a job on one batch, which holds every level's scores and all the data sets' entries."""
    megabytes, seconds = cohorts.demand(case)
    return Demand(megabytes + 200 + case.config.jobs.subjects / 20, 8 * seconds)
