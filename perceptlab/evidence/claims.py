"""Claims, and the rules that turn an interval into a verdict."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pandas as pd

from perceptlab.evidence.estimates import UNKNOWN, Estimate


class Rule(NamedTuple):
    wording: str
    reference: float
    zone: tuple[float, float]  # The claim fails if its interval misses this.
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
        (reference, math.inf),
        lambda e: e.low > reference,
        lambda e: e.high <= reference,
    )


POSITIVE = above(0)


def matters(margin: float, unit: str) -> Rule:
    """An effect that is surely smaller than `margin` fails, so that an absent one can."""
    return Rule(
        f"above 0, and not surely under {margin:g} {unit}",
        0,
        (margin, math.inf),
        lambda e: e.low > 0 and e.high >= margin,
        lambda e: e.high < margin or e.high <= 0,
    )


def near(value: float, margin: float) -> Rule:
    low, high = value - margin, value + margin
    return Rule(
        f"within {margin:g} of {value:g}",
        value,
        (low, high),
        lambda e: low <= e.low and e.high <= high,
        lambda e: e.high < low or e.low > high,
    )


def outcomes(found: Mapping[str, Estimate]) -> pd.DataFrame:
    """Estimates that judge nothing, for `robustness` to set against each varied key."""
    return pd.DataFrame({"outcome": name, **own.columns("value")} for name, own in found.items())


def vote(verdicts: Iterable[str]) -> str:
    """One verdict from those of several readings."""
    cast = set(verdicts)
    return (
        "depends"
        if {"holds", "fails"} <= cast
        else cast.pop()
        if len(cast) == 1
        else "inconclusive"
    )


@dataclass
class Scorecard:
    """Collects the rows of a claims table. `unit` is what their intervals count."""

    study: str
    data: str
    unit: str
    rows: list[dict[str, Any]] = field(default_factory=list)

    def table(self) -> pd.DataFrame:
        """With its columns, even if it has no rows."""
        (blank := Scorecard("", "", "")).add("", "", "", UNKNOWN)
        return pd.DataFrame(self.rows, columns=list(blank.rows[0]))

    def add(
        self,
        name: str,
        claim: str,
        measure: str,
        estimate: Estimate,
        published: str = "",
        rule: Rule | None = POSITIVE,
        *,
        note: str = "",
        primary: bool = True,
        fault: str = "",
        doubt: str = "",
        in_cohorts: float = math.nan,
    ) -> None:
        """With no `rule`, the row is an estimate with no verdict.

        A `fault` of the instrument makes it inconclusive. A `doubt` does so only where it would
        hold. `primary` is false for a second look at a claim. `in_cohorts` is the share of
        cohorts of the published size that would show it.
        """
        verdict = rule.verdict(estimate) if rule else ""
        if math.isnan(estimate.low):
            fault = fault or "Too few scores, or scores that do not vary, for an interval."
        if reason := fault or (doubt if verdict == "holds" else ""):
            verdict = verdict and "inconclusive"
        self.rows.append(
            {
                "study": self.study,
                "claim": claim,
                "data": self.data,
                "published": published or "not stated",
                **estimate.columns("measured"),
                "verdict": verdict,
                "name": name,
                "measure": measure,
                "rule": rule.wording if rule else "",
                "reference": rule.reference if rule else math.nan,
                "primary": primary,
                "note": f"{reason} {note}".strip(),
                "reason": reason,
                "unit": self.unit,
                "in_cohorts": in_cohorts,
                "zone_low": rule.zone[0] if rule else math.nan,
                "zone_high": rule.zone[1] if rule and rule.zone[1] < math.inf else math.nan,
            }
        )
