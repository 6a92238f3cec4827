"""Which of the user's conditions are set against each other."""

from itertools import combinations

_MOST_PAIRED = 20  # More conditions than this are only set against the first.


def pairs_to_contrast(conditions: list[str]) -> list[tuple[str, str]]:
    if len(conditions) <= _MOST_PAIRED:
        return list(combinations(conditions, 2))
    return [(conditions[0], other) for other in conditions[1:]]
