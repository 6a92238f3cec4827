"""The section `expertise.memory`."""

from typing import Annotated, Literal

from pydantic import Field

from perceptlab.base.settings import Count, Float, Int
from perceptlab.models.expertise.settings import Experiment


class Memory(Experiment):
    targets: Count
    study_images: Annotated[Count, Field(le=2)]
    trials: Annotated[Int, Field(ge=4, le=2000)]
    noise: Annotated[Float, Field(ge=0)]
    classes: Literal["trained", "novel"]
