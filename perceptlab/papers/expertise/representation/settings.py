"""The section `expertise.representation`."""

from typing import Annotated

from pydantic import Field

from perceptlab.base.settings import Count, Rising, Several, Text
from perceptlab.models.expertise.settings import Epochs, Experiment, Hidden

_SnapshotEpochs = Annotated[list[Epochs], *Rising, Field(min_length=2, max_length=6)]


class Representation(Experiment):
    category: Text | None
    hidden: Hidden
    networks: Several
    per_draw: Annotated[Count, Field(le=1000)]
    face_epochs: _SnapshotEpochs
    object_epochs: _SnapshotEpochs
    components: Annotated[list[Count], *Rising, Field(min_length=2, max_length=2)]
