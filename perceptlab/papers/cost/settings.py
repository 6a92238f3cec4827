"""The section `cost.stimuli`."""

from typing import Annotated

from pydantic import Field

from perceptlab.base.settings import (
    Count,
    Float,
    Int,
    Positive,
    Range,
    Section,
    Share,
    Text,
    UpToOne,
)

Colour = Annotated[list[Annotated[Int, Field(ge=0, le=255)]], Field(min_length=3, max_length=3)]


class Disc(Section):
    radius: Annotated[Float, Field(ge=0.1, le=1)]
    ink_share: Share
    background: Colour
    petal: Colour
    ink: Colour


class NectarGuides(Disc):
    zone_share: Annotated[Float, Field(ge=0.05, lt=1)]
    stripe_period: Annotated[list[Positive], *Range]


class Symmetry(Disc):
    low_cycles: Positive
    high_cycles: Positive


class Foliage(Section):
    flower_share: Share
    petals: Annotated[list[Count], *Range]
    petal_depth: Annotated[list[Share], *Range]
    blue: Colour
    red: Colour
    plain: Colour
    photograph: Text | None
    photograph_share: UpToOne


Geometry = NectarGuides | Foliage | Symmetry


class Stimuli(Section):
    pixels: Annotated[Int, Field(ge=64, le=4096)]
    width_mm: Positive
    nectar_guides: NectarGuides
    foliage: Foliage
    symmetry: Symmetry
