"""The ways to say who is in a batch of subjects. subjects.py makes the subjects from them."""

from pydantic import Field

from perceptlab.base.settings import Section
from perceptlab.models.expertise.settings import Cfmt, Normal, ScoreMapping


class Person(Section):
    """The scores, real or simulated, that a subject is modelled on."""

    id: str
    cfmt: float
    experience: float
    by_category: dict[str, float | None] = Field(default={})  # Their experience. None is a gap.


class Participant(Person):
    """A real person, with their object scores and the other columns of their row."""

    has_experience: bool = True  # If not, `experience` is what everyone is assumed to have.
    vet: float | None = None
    vet_by_category: dict[str, float] = Field(default={})
    others: dict[str, str | float | None] = Field(default={})


class ListedPeople(Section):
    """One subject for each of the listed people."""

    people: list[Person]
    mapping: ScoreMapping


class Simulated(Section):
    """People with independent, normal, clipped scores."""

    numbers: tuple[int, int]  # the start and stop of this batch within the cohort
    cfmt: Cfmt
    experience: Normal
    mapping: ScoreMapping


class Levels(Section):
    """Subjects drawn from lists of levels, with Gaussian odds over each list's positions."""

    numbers: tuple[int, int]  # the start and stop of this batch within the cohort
    category: str
    hidden: list[int]
    epochs: list[int]
    hidden_sd: float
    epochs_sd: float


class Alike(Section):
    """Networks that differ only in their random draws, which `name` sets apart from all others."""

    name: str
    count: int
    hidden: int
    epochs: int


CohortDesign = ListedPeople | Simulated | Levels | Alike
