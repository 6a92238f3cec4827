"""The section `power`."""

from typing import Annotated

from pydantic import Field

from perceptlab.base.settings import Int, Repeats, Rising, Section, Share, UpToOne
from perceptlab.models.expertise.settings import Subjects


class Power(Section):
    pool: Subjects
    sample_sizes: Annotated[list[Annotated[Int, Field(ge=8)]], *Rising]
    cohorts: Repeats
    rating_reliability: Annotated[list[UpToOne], Field(min_length=1, max_length=6)]
    target: Share
