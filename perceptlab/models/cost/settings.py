"""The section `cost.model`, and the other readings of the paper's method."""

from typing import Annotated, Literal

from pydantic import Field

from perceptlab.base.settings import Count, Float, Int, Positive, Repeats, Section, Share


class Ica(Section):
    iterations: Repeats
    tolerance: Share
    keep: Literal["first", "most_non_gaussian"]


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


Reading = Literal["most_non_gaussian", "features_only", "mean_patch"]
CONFIGURED = "as configured"
# Each reading's centre, whitening and ICA features. All else is as configured.
READINGS = {
    "most_non_gaussian": ("each_patch", "all", "most_non_gaussian"),
    "features_only": ("mean_patch", "features_only", "first"),
    "mean_patch": ("mean_patch", "all", "first"),
}
NO_VOTE = ("mean_patch",)  # It rebuilds too little of a picture to say what the picture costs.
