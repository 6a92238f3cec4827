"""The section `expertise.single_category`."""

from typing import Annotated

from pydantic import Field

from perceptlab.base.settings import Float, Rising
from perceptlab.models.expertise.settings import Epochs, Experiment, Hidden, Subjects


class SingleCategory(Experiment):
    subjects: Subjects
    hidden: Annotated[list[Hidden], *Rising]
    epochs: Annotated[list[Epochs], *Rising, Field(max_length=12)]
    hidden_sd: Annotated[Float, Field(ge=0.1)]
    epochs_sd: Annotated[Float, Field(ge=0.1)]
