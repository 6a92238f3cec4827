"""The section `cost.model`, and the other readings of the paper's method."""

from typing import Annotated, Literal, NamedTuple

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


class ReadingSettings(NamedTuple):
    """The settings that a reading fixes. All others are as configured."""

    centre: str
    whitening: str
    ica_keep: str


Reading = Literal["most_non_gaussian", "features_only", "mean_patch"]
CONFIGURED = "as configured"
READINGS = {
    "most_non_gaussian": ReadingSettings("each_patch", "all", ica_keep="most_non_gaussian"),
    "features_only": ReadingSettings("mean_patch", "features_only", ica_keep="first"),
    "mean_patch": ReadingSettings("mean_patch", "all", ica_keep="first"),
}
NO_VOTE = ("mean_patch",)  # It rebuilds too little of a picture to say what the picture costs.
