"""The section `figures`."""

from typing import Annotated

from pydantic import Field

from perceptlab.base.settings import Float, Int, Section, Text


class Figures(Section):
    dpi: Annotated[Int, Field(ge=30, le=1200)]
    font_size: Annotated[Float, Field(ge=4, le=16)]
    width: Annotated[Float, Field(ge=5, le=20)]
    svg: bool
    names: dict[Text, Text] | None
