"""What the user calls their ratings, which may be of complexity as well as of liking."""

from collections.abc import Mapping, Sequence

from perceptlab.base.errors import shorten

_LONGEST_NAME = 30


def name_ratings(header: str | None, where: Mapping[str, Sequence[str]]) -> str:
    """A phrase such as "ratings of 'beauty'", from the question that was picked or the header."""
    picked = {column.casefold(): values for column, values in where.items()}
    name = " or ".join(picked.get("question", [])) or header
    if not name or name.casefold() in ("rating", "ratings"):
        return "ratings"
    return f"ratings of '{shorten(name, _LONGEST_NAME)}'"
