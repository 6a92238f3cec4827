"""A case is one use of a rule. A fan-out turns a case into those that it needs of another rule."""

import copy
import math
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import BaseModel

from perceptlab.config.schema import Config

if TYPE_CHECKING:
    from perceptlab.planning.plan import Plan

Model = TypeVar("Model", bound=BaseModel)


class Case:
    """A whole config, and labels such as the data set or the batch."""

    def __init__(self, plan: "Plan", config: Config) -> None:
        self.plan = plan
        self.config = config
        self.config_json = config.model_dump_json()  # Unlike the config, it can index a cache.
        self.labels: dict[str, Any] = {}

    def __getitem__(self, label: str) -> Any:
        return self.labels[label]

    def with_only(self, **labels: Any) -> "Case":
        """The same config, with just these labels."""
        other = copy.copy(self)
        other.labels = labels
        return other

    def at(self, **labels: Any) -> "Case":
        """The same case, with further labels."""
        return self.with_only(**self.labels | labels)

    def under(self, changes: Mapping[str, Any]) -> "Case":
        """The same case, with other values for some dotted keys of the config."""
        config = self.config
        for dotted_key, value in changes.items():
            config = _with_value(config, dotted_key, value)
        return Case(self.plan, config).at(**self.labels)


def _with_value(section: Model, dotted_key: str, value: Any) -> Model:
    name, _, rest = dotted_key.partition(".")
    if rest:
        value = _with_value(getattr(section, name), rest, value)
    return section.model_copy(update={name: value})


# It gives several cases, one or none.
FanOut = Callable[[Case], Iterable[Case]]


def fan_out(case: Case, steps: Iterable[FanOut]) -> list[Case]:
    """Apply each step to every case that the step before it gave."""
    cases = [case]
    for step in steps:
        cases = [child for parent in cases for child in step(parent)]
    return cases


def each(label: str, values: Iterable[Any]) -> FanOut:
    """One case for each value of a label."""
    return lambda case: [case.at(**{label: value}) for value in values]


def when(condition: Callable[[Case], object]) -> FanOut:
    """The case itself if it meets the condition, and otherwise none."""
    return lambda case: [case] if condition(case) else []


def in_batches(case: Case, total: int, batch_size: int) -> list[Case]:
    """One case for each batch of `total` things. Batches count from 1."""
    count = math.ceil(total / batch_size)
    return [case.at(batch=number) for number in range(1, count + 1)]


def batch_bounds(case: Case, total: int, batch_size: int) -> tuple[int, int]:
    """Where this case's batch starts and stops among `total` things."""
    start = (case["batch"] - 1) * batch_size
    return start, min(start + batch_size, total)
