"""The section `expertise.moderation`."""

from typing import Annotated

from pydantic import Field

from perceptlab.base.settings import Float, Rising
from perceptlab.models.expertise.settings import Cfmt, Experiment, Normal, Subjects


class Moderation(Experiment):
    subjects: Subjects
    cfmt: Cfmt
    experience: Normal
    group_edges: Annotated[list[Float], *Rising, Field(max_length=11)]
