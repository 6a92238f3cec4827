"""Claims, and the rules that turn an interval into a verdict."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from perceptlab.evidence.estimates import Estimate


class Rule(NamedTuple):
    wording: str
    reference: float
    holds: Callable[[Estimate], bool]
    fails: Callable[[Estimate], bool]

    def verdict(self, estimate: Estimate) -> str:
        if math.isnan(estimate.low + estimate.high):
            return "inconclusive"
        return (
            "holds" if self.holds(estimate) else "fails" if self.fails(estimate) else "inconclusive"
        )


def above(reference: float) -> Rule:
    return Rule(
        f"above {reference:.3g}",
        reference,
        lambda e: e.low > reference,
        lambda e: e.high <= reference,
    )


POSITIVE = above(0)
# For a claim that a study of this size shows nothing. It says nothing of a larger study.
UNDETECTED = Rule("not shown above 0", 0, lambda e: e.low <= 0, lambda e: e.low > 0)


def near(value: float, margin: float) -> Rule:
    low, high = value - margin, value + margin
    return Rule(
        f"within {margin:g} of {value:g}",
        value,
        lambda e: low <= e.low and e.high <= high,
        lambda e: e.high < low or e.low > high,
    )


@dataclass
class Scorecard:
    """Collects the rows of a claims table."""

    study: str
    data: str
    rows: list[dict[str, Any]] = field(default_factory=list)

    def add(
        self,
        name: str,
        claim: str,
        measure: str,
        estimate: Estimate,
        published: str = "",
        rule: Rule = POSITIVE,
        note: str = "",
        primary: bool = True,
    ) -> None:
        """`primary` is false for a claim judged again under a second way of scoring."""
        if math.isnan(estimate.low):
            note = "Too few subjects, or scores that do not vary, for an interval."
        self.rows.append(
            {
                "study": self.study,
                "claim": claim,
                "data": self.data,
                "published": published or "not stated",
                **estimate.columns("measured"),
                "verdict": rule.verdict(estimate),
                "name": name,
                "measure": measure,
                "rule": rule.wording,
                "reference": rule.reference,
                "primary": primary,
                "note": note,
            }
        )
