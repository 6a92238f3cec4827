"""The types that settings are made of. No model holds a default: those stand in config.yaml."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field


def _refuse_bool(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("it should be a number")
    return value


def _require_rising(values: list[float]) -> list[float]:
    if sorted(set(values)) != values:
        raise ValueError("the values should rise, with no repeats")
    return values


def _require_low_first(values: list[float]) -> list[float]:
    if values[0] > values[1]:
        raise ValueError("the low end should come first")
    return values


# Left to itself, pydantic would take `true` for 1.
Int = Annotated[int, BeforeValidator(_refuse_bool)]
Float = Annotated[float, BeforeValidator(_refuse_bool)]
Count = Annotated[Int, Field(ge=1)]
Positive = Annotated[Float, Field(gt=0)]
Share = Annotated[Float, Field(gt=0, lt=1)]
UpToOne = Annotated[Float, Field(gt=0, le=1)]
Repeats = Annotated[Count, Field(le=100_000)]
Several = Annotated[Int, Field(ge=2, le=1000)]
Text = Annotated[str, Field(min_length=1)]

# Constraints on a list, for use as in `Annotated[list[Float], *Range]`.
Range = Field(min_length=2, max_length=2), AfterValidator(_require_low_first)
Rising = Field(min_length=1), AfterValidator(_require_rising)


class Section(BaseModel):
    """A group of settings, which refuses unknown keys and cannot be changed."""

    model_config = ConfigDict(
        extra="forbid",
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        defer_build=True,
        frozen=True,
    )
