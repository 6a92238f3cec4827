"""The setting for a lab's trial list."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from perceptlab.base.settings import Text
from perceptlab.io.tables.settings import TableSource, as_list


class TrialSource(TableSource):
    """A trial list, how its conditions are made, and how its pictures are framed."""

    # The columns that make the conditions. By default, that is `condition`.
    factors: Annotated[list[Text], BeforeValidator(as_list), Field(min_length=1)] | None = None
    crop: bool | None = None  # Whether the pictures get their data set's crop, as by default.
