"""The section `expertise.front_end`, and what a job is told of each kind of front end."""

from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field

from perceptlab.base import limits
from perceptlab.base.settings import Count, Section, Text
from perceptlab.models.expertise.settings import Gabor
from perceptlab.models.saved_models import SavedModel


def _lower_unless_folder(name: str) -> str:
    """A plain word, such as Gabor, may be written in any case. A folder's name keeps its case."""
    if name.isalpha() and not Path(name).is_dir():
        return name.lower()
    return name


class FrontEnd(Section):
    model: Annotated[Text, AfterValidator(_lower_unless_folder)]
    layer: Text | None
    most_values: Annotated[Count, Field(le=limits.INPUTS)]


class BuiltIn(Section):
    """A front end that needs no weights. It is given grey squares of `size` pixels."""

    model: str
    size: int
    gabor: Gabor


class Pretrained(SavedModel):
    """A timm model as far as one of its layers."""

    layer: str | None
    most_values: int
