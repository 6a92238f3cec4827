"""The section `expertise.population`, and the ways to say who an endless cohort holds."""

from typing import Annotated, Literal

from pydantic import Field

from perceptlab.base.settings import Int, Rising, Section, Several
from perceptlab.models.expertise.settings import Cfmt, Epochs, Normal, ScoreMapping

Control = Literal["shuffled_labels", "noise"] | None


class Population(Section):
    draws: Several
    networks: Annotated[Int, Field(ge=16, le=100_000)]
    saved_epochs: Annotated[list[Epochs], *Rising, Field(min_length=2, max_length=12)]
    control: Control


class Listed(Section):
    """Hidden units or epochs from a list, with Gaussian odds over its positions."""

    levels: list[int]
    sd: float


class CfmtAbility(Section):
    """Hidden units from a normal CFMT score."""

    cfmt: Cfmt
    hidden_per_cfmt: float


class RatedExperience(Section):
    """Epochs from a normal rating of experience, which also sorts subjects into groups."""

    experience: Normal
    mapping: ScoreMapping
    edges: list[float]


Ability = CfmtAbility | Listed
Experience = RatedExperience | Listed


class Run(Section):
    """The networks that one job trains."""

    name: str
    pieces: list[tuple[int, int, int]]  # a draw, and where its networks' numbers start and stop
    ability: Ability
    most_epochs: int
    saved_epochs: list[int]
    exact_epochs: list[int]  # Tested at even where the run is too long to test after every epoch.
    as_frequency: Experience | None  # Then each of its groups needs a run of its own.
