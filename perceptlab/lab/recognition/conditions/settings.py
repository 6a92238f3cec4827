"""The section `expertise.conditions`."""

from typing import Annotated, Any

from pydantic import AfterValidator, Field, ValidationError

from perceptlab.base.errors import suggest
from perceptlab.base.settings import Text
from perceptlab.io.datasets.settings import ORIGINAL

MEMORY_NOISE = "memory test noise"


def _known(changes: dict[str, Any]) -> dict[str, Any]:
    from perceptlab.models.expertise.changes import CHANGES, checked

    found = {}
    for change, amount in changes.items():
        if change not in CHANGES:
            raise ValueError(f"`{change}` is not a change. {suggest(change, CHANGES).rstrip('.')}")
        try:
            found[change] = checked(change, amount)
        except ValidationError as error:
            raise ValueError(f"`{change}` is {amount!r}: {error.errors()[0]['msg']}") from None
    return found


def _free(conditions: dict[str, Any]) -> dict[str, Any]:
    if taken := [name for name in conditions if name.lower() in (ORIGINAL, MEMORY_NOISE)]:
        raise ValueError(f"the name '{taken[0]}' is taken. Choose another")
    return conditions


Changes = Annotated[dict[str, Any], Field(min_length=1), AfterValidator(_known)]
Conditions = Annotated[dict[Text, Changes], Field(max_length=100), AfterValidator(_free)]
