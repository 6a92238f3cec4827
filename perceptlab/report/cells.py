"""The cells of a page's tables, as a reader should see them."""

import math
from collections.abc import Callable

from perceptlab.papers.expertise.power.designs import design_in_full
from perceptlab.plots.names import in_full, term

# The columns that hold names. Text in any other is shown as it stands.
_NAME_COLUMNS: dict[str, Callable[[str], str]] = {
    "dataset": in_full,
    "category": in_full,
    "condition": in_full,
    "design": design_in_full,
    "reading": term,
    "measure": term,
    "rival": term,
    "variant": term,
}


def show(value: object, column: str = "") -> str:
    if column in _NAME_COLUMNS:
        return _NAME_COLUMNS[column](str(value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return _format_number(value)
    return str(value)


def _format_number(number: float) -> str:
    if math.isnan(number):
        return ""
    if abs(number) < 1:
        return f"{number:.3f}"
    if abs(number) < 100:
        return f"{number:.3g}"
    return f"{number:.0f}"
