"""The section `expertise.learning_curves`."""

from typing import Annotated

from perceptlab.expertise.settings import Epochs, Hidden
from perceptlab.settings import (
    Rising,
    Section,
    Several,
)


class LearningCurves(Section):
    hidden: Annotated[list[Hidden], *Rising]
    networks: Several
    epochs: Epochs
