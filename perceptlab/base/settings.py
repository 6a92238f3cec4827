"""The types that settings are made of. No model holds a default: those stand in config.yaml."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field


def _no_truth_value(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("it should be a number")
    return value


def _rising(values: list[Any]) -> list[Any]:
    if sorted(set(values)) != values:
        raise ValueError("the values should rise, with no repeats")
    return values


def _low_to_high(values: list[Any]) -> list[Any]:
    if values[0] > values[1]:
        raise ValueError("the low end should come first")
    return values


Int = Annotated[int, BeforeValidator(_no_truth_value)]
Float = Annotated[float, BeforeValidator(_no_truth_value)]
Count = Annotated[Int, Field(ge=1)]
Positive = Annotated[Float, Field(gt=0)]
Share = Annotated[Float, Field(gt=0, lt=1)]
UpToOne = Annotated[Float, Field(gt=0, le=1)]
Repeats = Annotated[Count, Field(le=100_000)]
Several = Annotated[Int, Field(ge=2, le=1000)]
Text = Annotated[str, Field(min_length=1)]
Range = Field(min_length=2, max_length=2), AfterValidator(_low_to_high)
Rising = Field(min_length=1), AfterValidator(_rising)


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        defer_build=True,
        frozen=True,
    )
