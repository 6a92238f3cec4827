"""The settings that the expertise study's experiments share."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from perceptlab.base import limits
from perceptlab.base.settings import (
    Count,
    Float,
    Int,
    Positive,
    Range,
    Section,
    Several,
    Share,
    Text,
    UpToOne,
)
from perceptlab.io.tables.settings import Headers


def _count_or_all(value: object) -> int | str:
    text = str(value)
    if text.lower() == "all":
        return "all"
    if not text.isdecimal() or int(text) < 2:
        raise ValueError("it should be `all`, or a whole number from 2")
    return int(text)


Hidden = Annotated[Count, Field(le=limits.HIDDEN_UNITS)]
Epochs = Annotated[Count, Field(le=limits.EPOCHS)]
Subjects = Annotated[Count, Field(le=limits.SUBJECTS)]
CountOrAll = Annotated[int | Literal["all"], BeforeValidator(_count_or_all)]
Scoring = Literal["all_outputs", "within_category"]
Scaling = Literal["unit_variance", "per_image"]


class Scales(Section):
    """The full marks of the tests in a table of participants."""

    cfmt_out_of: Positive | None
    vet_out_of: Positive | None


class Columns(Section):
    """The headers of the columns in a table of participants, or of responses."""

    id: Headers | None
    category: Text | None
    cfmt: Text | None
    experience: Text | None
    vet: Text | None
    trial: Text | None
    correct: Text | None


class Generated(Section):
    """The size of a generated data set."""

    classes: Several
    images: Several


class Sample(Section):
    """How classes and images are drawn from a data set, and split."""

    classes: CountOrAll
    images: CountOrAll
    test_share: Share
    draw: Int


class Gabor(Section):
    scales: Annotated[Count, Field(le=9)]
    orientations: Annotated[Int, Field(ge=2, le=64)]
    grid: Annotated[Count, Field(le=64)]
    sigma: Positive


class Pca(Section):
    components: Annotated[Count, Field(le=1024)]
    fit: Literal["per_category", "pooled"]
    scaling: Scaling
    supplied: Literal["reduced", "as_given"]


class NetworkSettings(Section):
    output: Literal["logistic", "softmax", "logistic_squared", "linear"]
    biases: bool
    learning_rate: Positive
    momentum: Annotated[Float, Field(ge=0, lt=1)]
    initial_weights: Annotated[list[Float], *Range]
    added_weights: Annotated[list[Float], *Range]
    face_epochs: Annotated[Int, Field(ge=0, le=limits.EPOCHS)]
    stop_error: Annotated[Float, Field(ge=0)]
    error: Literal["mean", "sum"]


class ScoreMapping(Section):
    """How a person's scores become a network's hidden units and epochs."""

    hidden_per_cfmt: Annotated[Positive, Field(le=limits.HIDDEN_UNITS)]
    epochs_per_experience: Positive
    experience_range: Annotated[list[Annotated[Float, Field(ge=0)]], *Range]


class Normal(Section):
    mean: Float
    sd: Annotated[Float, Field(ge=0)]


class Cfmt(Normal):
    """Simulated scores on the Cambridge Face Memory Test, clipped to `range`."""

    mean: UpToOne
    range: Annotated[list[Annotated[Float, Field(ge=0, le=1)]], *Range]


class Experiment(Section):
    """What every experiment that trains networks on objects must say."""

    experience_as: Literal["epochs", "frequency"]

    def span(self, most_epochs: int) -> int | None:
        """As a frequency, all experience is shared out over the epochs of the most experienced."""
        return most_epochs if self.experience_as == "frequency" else None
