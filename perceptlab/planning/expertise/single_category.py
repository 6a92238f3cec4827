"""Who Experiment 2's subjects are, batch by batch."""

from perceptlab.models.expertise.cohort_designs import Levels
from perceptlab.planning.expertise import cohorts
from perceptlab.planning.stages import Case


def batches(case: Case) -> list[Case]:
    chosen = case.config.expertise
    of_category = cohorts.batches(lambda _: chosen.single_category.subjects)
    return [batch for name in chosen.objects for batch in of_category(case.at(category=name))]


def cohort(case: Case) -> Levels:
    design = case.config.expertise.single_category
    levels = design.model_dump(exclude={"subjects", "experience_as"})
    return Levels(
        numbers=cohorts.numbers(case, design.subjects), category=case["category"], **levels
    )


def schedule(case: Case) -> dict[str, int | None]:
    design = case.config.expertise.single_category
    return {"span": design.span(max(design.epochs))}
