"""Which networks Figure 4 trains, and when it saves them."""

from typing import Any

from perceptlab.models.expertise.cohort_designs import Alike
from perceptlab.models.expertise.settings import Network
from perceptlab.planning.expertise import datasets
from perceptlab.planning.stages import Case


def shown(case: Case) -> list[Case]:
    """The object category that the figure shows."""
    chosen = case.config.expertise
    cars = [name for name in chosen.objects if case.config.datasets[name].stand_in == "cars"]
    cars += [name for name in chosen.objects if name.lower().endswith("cars")]
    return [case.at(category=chosen.representation.category or (cars or chosen.objects)[0])]


def in_words(case: Case) -> str:
    return datasets.in_words(*shown(case))


def cohort(case: Case) -> Alike:
    design = case.config.expertise.representation
    return Alike(
        name="representation",
        count=design.networks,
        hidden=design.hidden,
        epochs=max(design.object_epochs),
    )


def per_draw(case: Case) -> Alike:
    return cohort(case).model_copy(update={"count": case.config.expertise.representation.per_draw})


def category(case: Case) -> str:
    return str(shown(case)[0]["category"])


def network(case: Case) -> Network:
    """With no early stop."""
    chosen = case.config.expertise
    last = max(chosen.representation.face_epochs)
    return chosen.network.model_copy(
        update={"face_epochs": last, "stop_error": 0.0, "error": "mean"}
    )


def schedule(case: Case) -> dict[str, Any]:
    design = case.config.expertise.representation
    span = design.span(max(design.object_epochs))
    return {"span": span, "face_epochs": design.face_epochs, "object_epochs": design.object_epochs}
