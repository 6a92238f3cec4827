"""The sections `figures` and `report`."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from perceptlab.settings import (
    Float,
    Int,
    Section,
    Text,
)


class Figures(Section):
    dpi: Annotated[Int, Field(ge=30, le=1200)]
    font_size: Annotated[Float, Field(ge=4, le=16)]
    width: Annotated[Float, Field(ge=5, le=20)]
    svg: bool
    names: dict[Text, Text] | None


class Report(Section):
    pictures: bool


class Page(Section):
    """What the plan knows of a page. Files go by their places under results/."""

    target: str
    expertise: bool
    participants: bool
    hidden: list[str]  # the kinds of picture that it must not show
    templates: dict[str, str]
    sources: dict[Path, Path]
    captions: dict[Path, str]
