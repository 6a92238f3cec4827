"""Which networks Figure 4 trains, and when it saves them."""

from perceptlab.models.expertise.cohort_designs import Alike
from perceptlab.models.expertise.settings import NetworkSettings
from perceptlab.planning.cases import Case


def category(case: Case) -> str:
    """The objects that the figure shows: as configured, or else the cars, or else the first."""
    expertise = case.config.expertise
    if expertise.representation.category:
        return expertise.representation.category
    stand_ins = [
        name for name in expertise.objects if case.config.datasets[name].stand_in == "cars"
    ]
    namesakes = [name for name in expertise.objects if name.lower().endswith("cars")]
    return (stand_ins or namesakes or expertise.objects)[0]


def shown_category(case: Case) -> list[Case]:
    return [case.at(category=category(case))]


def cohort(case: Case) -> Alike:
    design = case.config.expertise.representation
    return Alike(
        name="representation",
        count=design.networks,
        hidden=design.hidden,
        epochs=max(design.object_epochs),
    )


def cohort_per_draw(case: Case) -> Alike:
    return cohort(case).model_copy(update={"count": case.config.expertise.representation.per_draw})


def network(case: Case) -> NetworkSettings:
    """The configured one, with no early stop."""
    expertise = case.config.expertise
    face_epochs = max(expertise.representation.face_epochs)
    return expertise.network.model_copy(
        update={"face_epochs": face_epochs, "stop_error": 0.0, "error": "mean"}
    )


def schedule(case: Case) -> dict[str, int | list[int] | None]:
    design = case.config.expertise.representation
    return {
        "span": design.span(max(design.object_epochs)),
        "face_epochs": design.face_epochs,
        "object_epochs": design.object_epochs,
    }
