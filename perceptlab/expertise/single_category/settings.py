"""The section `expertise.single_category`."""

from typing import Annotated

from pydantic import Field

from perceptlab.expertise.settings import Epochs, Experiment, Hidden, Subjects
from perceptlab.settings import (
    Float,
    Rising,
)


class SingleCategory(Experiment):
    subjects: Subjects
    hidden: Annotated[list[Hidden], *Rising]
    epochs: Annotated[list[Epochs], *Rising, Field(max_length=12)]
    hidden_sd: Annotated[Float, Field(ge=0.1)]
    epochs_sd: Annotated[Float, Field(ge=0.1)]
