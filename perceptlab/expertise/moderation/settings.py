"""The section `expertise.moderation`."""

from typing import Annotated

from pydantic import Field

from perceptlab.expertise.settings import Cfmt, Experiment, Normal, Subjects
from perceptlab.settings import (
    Float,
    Rising,
)


class Moderation(Experiment):
    subjects: Subjects
    cfmt: Cfmt
    experience: Normal
    group_edges: Annotated[list[Float], *Rising, Field(max_length=11)]
