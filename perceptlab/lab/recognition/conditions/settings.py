"""The section `expertise.conditions`."""

from typing import Annotated, Any

from pydantic import AfterValidator, Field, ValidationError

from perceptlab.base.errors import suggest
from perceptlab.base.settings import Text
from perceptlab.io.datasets.settings import ORIGINAL

MEMORY_NOISE = "memory test noise"
_RESERVED_NAMES = (ORIGINAL, MEMORY_NOISE)


def _check_changes(changes: dict[str, Any]) -> dict[str, Any]:
    """Each change with its amount, in the type that the change takes."""
    # Imported here because it loads NumPy, which planning otherwise does without.
    from perceptlab.models.expertise.changes import CHANGES, validate_amount

    amounts = {}
    for change, amount in changes.items():
        if change not in CHANGES:
            hint = suggest(change, CHANGES).rstrip(".")
            raise ValueError(f"`{change}` is not a change. {hint}")
        try:
            amounts[change] = validate_amount(change, amount)
        except ValidationError as error:
            problem = error.errors()[0]["msg"]
            raise ValueError(f"`{change}` is {amount!r}: {problem}") from None
    return amounts


def _refuse_reserved_names(conditions: dict[str, Any]) -> dict[str, Any]:
    for name in conditions:
        if name.lower() in _RESERVED_NAMES:
            raise ValueError(f"the name '{name}' is taken. Choose another")
    return conditions


Changes = Annotated[dict[str, Any], Field(min_length=1), AfterValidator(_check_changes)]
Conditions = Annotated[
    dict[Text, Changes], Field(max_length=100), AfterValidator(_refuse_reserved_names)
]
