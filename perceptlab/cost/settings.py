"""The section `cost.model`."""

from typing import Annotated, Literal

from pydantic import Field

from perceptlab.settings import (
    Count,
    Float,
    Int,
    Positive,
    Repeats,
    Section,
    Share,
)


class Ica(Section):
    iterations: Repeats
    tolerance: Share


class Febam(Section):
    trials: Annotated[Count, Field(le=100_000_000)]
    eta: Positive
    delta: Annotated[Float, Field(ge=0, lt=0.5)]


class CostModel(Section):
    patch: Annotated[Int, Field(ge=2, le=16)]
    features: Count
    centre: Literal["mean_patch", "each_patch"]
    whitening: Literal["all", "features_only"]
    ica: Ica
    febam: Febam
