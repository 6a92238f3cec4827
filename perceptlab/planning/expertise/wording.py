"""What a table or a figure says of the data behind it."""

from collections.abc import Iterable

from perceptlab.base.public_names import last_part
from perceptlab.planning.cases import Case
from perceptlab.planning.expertise import cohorts, conditions, datasets, front_ends, representation
from perceptlab.plots.names import display_name

_CONTROLS = {
    None: "",
    "noise": "; CONTROL with noise in place of the images",
    "shuffled_labels": "; CONTROL with shuffled labels",
}


def _user_names(case: Case, names: Iterable[str]) -> dict[str, str]:
    """Just these entries of `figures.names`, so that a change to another reruns no analysis."""
    given = case.config.figures.names or {}
    return {name: given[name] for name in names if name in given}


def dataset_names(case: Case) -> dict[str, str]:
    """The user's display names for this case's data sets."""
    return _user_names(case, datasets.names(case))


def names_with_conditions(case: Case) -> dict[str, str]:
    """The same, and those for their conditions."""
    condition_names = [condition for _, condition in conditions.pairs(case)]
    return dataset_names(case) | _user_names(case, condition_names)


def _listed(case: Case, names: Iterable[str]) -> str:
    return ", ".join(display_name(name, case.config.figures.names) for name in names)


def _front_end(case: Case) -> str:
    front_end = case.config.expertise.front_end
    text = f"front end: {last_part(front_end.model)}"
    if front_end.layer and front_ends.is_pretrained(case):
        text += f", {front_end.layer}"
    return text


def images(case: Case) -> str:
    """The data sets, and any front end but the paper's."""
    every = datasets.every(case)
    generated = [dataset["dataset"] for dataset in every if datasets.is_generated(dataset)]
    real = [name for name in datasets.names(case) if name not in generated]
    parts = []
    if real:
        parts.append(_listed(case, real))
    if generated:
        parts.append(f"generated images ({_listed(case, generated)})")
    if not front_ends.is_gabor(case) and datasets.names_with_images(case):
        parts.append(_front_end(case))
    return "; ".join(parts)


def tested_images(case: Case) -> str:
    """The same, and the condition that they are tested under."""
    condition = case.config.expertise.test_condition
    every = datasets.every(case)
    changed = [
        dataset["dataset"] for dataset in every if condition in conditions.of_dataset(dataset)
    ]
    if not condition or not changed:
        return images(case)
    text = f"{images(case)}; test images: {display_name(condition, case.config.figures.names)}"
    if len(changed) < len(every):
        text += f" ({_listed(case, changed)} only)"
    return text


def simulated_cohort(case: Case) -> str:
    return f"{tested_images(case)}; simulated people"


def cohort(case: Case) -> str:
    """Experiment 1's, which may be of participants."""
    if cohorts.participants(case):
        return f"{tested_images(case)}; one network for each participant"
    return simulated_cohort(case)


def population(case: Case) -> str:
    return simulated_cohort(case) + _CONTROLS[case.config.expertise.population.control]


def _without_headline(case: Case) -> Case:
    return case.under({"expertise.test_condition": None})


def cohort_without_headline(case: Case) -> str:
    """For a test that `expertise.test_condition` does not change."""
    return cohort(_without_headline(case))


def lab_trials(case: Case) -> str:
    """Any people who answered them are real, whoever the networks stand for."""
    whom = "your participants" if cohorts.participants(case) else "simulated people"
    given = "your trials and responses" if case.config.expertise.responses else "your trials"
    return f"{given}; the networks stand for {whom}, and trained on {images(case)}"


def population_without_headline(case: Case) -> str:
    return population(_without_headline(case))


def figure_4(case: Case) -> str:
    return images(case.at(category=representation.category(case)))


def figure_4_population(case: Case) -> str:
    return figure_4(case) + _CONTROLS[case.config.expertise.population.control]
