"""Which kind of front end a case has."""

from collections.abc import Callable

from perceptlab.models.expertise.front_ends.built_in import FRONT_ENDS
from perceptlab.models.expertise.front_ends.settings import BuiltIn
from perceptlab.planning.cases import Case
from perceptlab.planning.expertise import datasets


def is_pretrained(case: Case) -> bool:
    return case.config.expertise.front_end.model not in FRONT_ENDS


def is_gabor(case: Case) -> bool:
    return case.config.expertise.front_end.model == "gabor"


def built_in(case: Case) -> BuiltIn:
    expertise = case.config.expertise
    return BuiltIn(
        model=expertise.front_end.model, size=expertise.image_size, gabor=expertise.gabor
    )


def network_inputs(case: Case) -> int:
    """How many a network usually has. Every front end's PCA keeps that many components."""
    return case.config.expertise.gabor.scales * case.config.expertise.pca.components


def output_by_kind(built_in: str, pretrained: str, supplied: str) -> Callable[[Case], str]:
    """The output of whichever rule gives a data set its features."""

    def output(case: Case) -> str:
        if not datasets.has_images(case):
            return supplied
        return pretrained if is_pretrained(case) else built_in

    return output
