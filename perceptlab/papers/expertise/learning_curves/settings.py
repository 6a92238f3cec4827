"""The section `expertise.learning_curves`."""

from typing import Annotated

from perceptlab.base.settings import Rising, Section, Several
from perceptlab.models.expertise.settings import Epochs, Hidden


class LearningCurves(Section):
    hidden: Annotated[list[Hidden], *Rising]
    networks: Several
    epochs: Epochs
