"""The section `figures`."""

from typing import Annotated

from pydantic import Field

from perceptlab.settings import (
    Float,
    Int,
    Section,
)


class Figures(Section):
    dpi: Annotated[Int, Field(ge=30, le=1200)]
    font_size: Annotated[Float, Field(ge=4, le=16)]
