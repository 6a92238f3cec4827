"""The settings for the user's own pictures and trials."""

import re
from typing import NamedTuple, Self

from pydantic import model_validator

from perceptlab.base.settings import Positive, Section, Text
from perceptlab.io.images.settings import BitDepth, Channel, ColourProfiles, Rgb
from perceptlab.io.tables.settings import Headers

# How the columns of these two families start in measures.csv.
COLOUR_PREFIX = "colour_"
SPARSITY_PREFIX = "sparsity_"


class Columns(Section):
    """The user's header for each column that we read, or None where it has our name."""

    path: Text | None
    mask: Text | None
    condition: Text | None
    image_a: Text | None
    image_b: Text | None
    image_c: Text | None
    image_d: Text | None
    chose_a: Text | None
    chose_b: Text | None
    chose_c: Text | None
    chose_d: Text | None
    chosen: Text | None
    chooser: Headers | None
    image: Text | None
    rating: Text | None
    rater: Headers | None


def check_mask_template(template: str) -> str:
    """Check the template of `cost.mask`, and return it."""
    braces = re.findall("{.*?}|[{}]", template)
    if set(braces) != {"{name}"}:
        raise ValueError("it should hold {name}, and no other braces, as in 'masks/{name}.png'")
    return template


class Viewer(Section):
    """An eye, its distance from a picture, and the picture's width."""

    acuity: Positive | None  # in cycles a degree
    distance_mm: Positive | None
    width_mm: Positive | None

    @model_validator(mode="after")
    def _check_all_or_none(self) -> Self:
        is_given = [value is not None for _, value in self]
        if any(is_given) and not all(is_given):
            raise ValueError("give all of `acuity`, `distance_mm` and `width_mm`, or none")
        return self


class Sight(Section):
    """All that decides how a picture looks, in colour."""

    image_size: int
    bit_depth: BitDepth | None
    colour_profiles: ColourProfiles
    background: Rgb | None
    viewer: Viewer


class Seeing(Sight):
    """All that decides what the cost models see of a picture."""

    channel: Channel


class Stimulus(NamedTuple):
    """One of the user's pictures. Its mask and its condition may be empty."""

    name: str
    file: str
    mask: str
    condition: str
    measures: dict[str, float | None]  # from the manifest's further columns
    alias: str = ""  # what a table of trials may also call it, which no result shows
    id: str = ""  # likewise, from the manifest's column of that name
