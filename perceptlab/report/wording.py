"""The phrases that sentences are made of: lists, verdicts and intervals."""

from collections.abc import Callable, Iterable, Mapping

import pandas as pd

from perceptlab.report.findings import Claim


def join_with_and(items: Iterable[str]) -> str:
    """A list such as "birds, cars and leaves"."""
    words = list(items)
    if len(words) == 1:
        return words[0]
    return f"{', '.join(words[:-1])} and {words[-1]}"


def verdict_phrase(claim: Claim, *, holds: str, fails: str, unsettled: str) -> str:
    """Whichever of the phrases goes with the claim's verdict."""
    if claim["verdict"] == "holds":
        return holds
    if claim["verdict"] == "fails":
        return fails
    return unsettled


def group_by_verdict(
    claims: Mapping[str, Claim],
    *,
    holds: str = "holds",
    fails: str = "fails",
    unsettled: str = "is not settled",
    name_of: Callable[[str], str] = str,
) -> str:
    """A phrase such as "holds for cars, and fails for leaves", from the claims by those names.

    `name_of` gives what a reader calls each.
    """
    phrases = {
        "holds": holds,
        "fails": fails,
        "depends": f"{holds} under only some readings of the method",
        "inconclusive": unsettled,
    }
    groups = []
    for verdict, phrase in phrases.items():
        names = [name_of(name) for name, claim in claims.items() if claim["verdict"] == verdict]
        if names:
            groups.append(f"{phrase} for {join_with_and(names)}")
    return ", and ".join(groups)


def format_estimate(claim: Claim, number_format: str = ".2f") -> str:
    """The claim's estimate, with its interval if it has one, as in "0.60 (0.55 to 0.70)"."""
    return format_interval(claim["measured"], claim["low"], claim["high"], number_format)


def format_interval(value: float, low: float, high: float, number_format: str = ".2f") -> str:
    if pd.isna(value):
        return "not known"
    text = format(value, number_format)
    if pd.notna(low):
        text += f" ({low:{number_format}} to {high:{number_format}})"
    return text
