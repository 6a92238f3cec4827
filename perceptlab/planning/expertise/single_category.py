"""Who Experiment 2's subjects are, batch by batch."""

from perceptlab.models.expertise.cohort_designs import Levels
from perceptlab.planning.cases import Case, batch_bounds, in_batches


def batches(case: Case) -> list[Case]:
    """Each batch of each object category."""
    expertise = case.config.expertise
    subjects = expertise.single_category.subjects
    cases = []
    for name in expertise.objects:
        cases += in_batches(case.at(category=name), subjects, case.config.jobs.subjects)
    return cases


def batch(case: Case) -> Levels:
    design = case.config.expertise.single_category
    return Levels(
        numbers=batch_bounds(case, design.subjects, case.config.jobs.subjects),
        category=case["category"],
        hidden=design.hidden,
        epochs=design.epochs,
        hidden_sd=design.hidden_sd,
        epochs_sd=design.epochs_sd,
    )


def schedule(case: Case) -> dict[str, int | None]:
    design = case.config.expertise.single_category
    return {"span": design.span(max(design.epochs))}
