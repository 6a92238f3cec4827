"""Which networks each job of a population trains."""

from perceptlab.models.expertise.settings import Sample
from perceptlab.papers.expertise.population.settings import (
    CfmtAbility,
    Listed,
    RatedExperience,
    Run,
)
from perceptlab.planning.cases import Case, batch_bounds, in_batches
from perceptlab.planning.expertise import cohorts


def sample(case: Case) -> Sample:
    """`draw` picks the draw of the paper's own cohorts, and so changes no population."""
    return case.config.expertise.sample.model_copy(update={"draw": 0})


def batches(case: Case) -> list[Case]:
    design = case.config.expertise.population
    return in_batches(case, design.draws * design.networks, case.config.jobs.subjects)


def pieces(case: Case, per_draw: int, first_number: int = 0) -> list[tuple[int, int, int]]:
    """Each draw in this batch, with the start and stop of its networks' numbers."""
    total = case.config.expertise.population.draws * per_draw
    start, stop = batch_bounds(case, total, case.config.jobs.subjects)
    draws = []
    for draw in range(start // per_draw, (stop - 1) // per_draw + 1):
        start_in_draw = max(start - draw * per_draw, 0)
        stop_in_draw = min(stop - draw * per_draw, per_draw)
        draws.append((draw, first_number + start_in_draw, first_number + stop_in_draw))
    return draws


def rated_experience(case: Case) -> RatedExperience:
    """Experiment 1's."""
    expertise = case.config.expertise
    design = expertise.moderation
    return RatedExperience(
        experience=design.experience, mapping=expertise.mapping, edges=design.group_edges
    )


def listed_experience(case: Case) -> Listed:
    """Experiment 2's."""
    design = case.config.expertise.single_category
    return Listed(levels=design.epochs, sd=design.epochs_sd)


def moderation(case: Case) -> Run:
    expertise = case.config.expertise
    design = expertise.moderation
    return Run(
        name="moderation",
        pieces=pieces(case, expertise.population.networks),
        ability=CfmtAbility(cfmt=design.cfmt, hidden_per_cfmt=expertise.mapping.hidden_per_cfmt),
        most_epochs=cohorts.most_epochs(case),
        saved_epochs=expertise.population.saved_epochs,
        exact_epochs=[],
        as_frequency=rated_experience(case) if design.experience_as == "frequency" else None,
    )


def moderation_unsaved(case: Case) -> Run:
    """The same, for networks that take no later test."""
    return moderation(case).model_copy(update={"saved_epochs": []})


def single_category(case: Case) -> Run:
    design = case.config.expertise.single_category
    return Run(
        name="single_category",
        pieces=pieces(case, case.config.expertise.population.networks),
        ability=Listed(levels=design.hidden, sd=design.hidden_sd),
        most_epochs=max(design.epochs),
        saved_epochs=[],
        exact_epochs=design.epochs,
        as_frequency=listed_experience(case) if design.experience_as == "frequency" else None,
    )
