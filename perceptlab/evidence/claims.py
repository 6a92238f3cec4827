"""Claims, and the rules that turn an interval into a verdict."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypedDict

import pandas as pd

from perceptlab.evidence.estimates import Estimate

_NO_INTERVAL = "Too few scores, or scores that do not vary, for an interval."


class Zone(NamedTuple):
    """The values that agree with a claim. It fails if its interval misses them."""

    low: float
    high: float


class Rule(NamedTuple):
    """What an interval must show for a claim to hold, and for it to fail."""

    wording: str
    reference: float  # the value that the estimate is set against
    zone: Zone
    holds: Callable[[Estimate], bool]
    fails: Callable[[Estimate], bool]

    def verdict(self, estimate: Estimate) -> str:
        if math.isnan(estimate.low) or math.isnan(estimate.high):
            return "inconclusive"
        if self.holds(estimate):
            return "holds"
        if self.fails(estimate):
            return "fails"
        return "inconclusive"


def above(reference: float) -> Rule:
    """The rule that a quantity exceeds `reference`."""
    return Rule(
        wording=f"above {reference:.3g}",
        reference=reference,
        zone=Zone(reference, math.inf),
        holds=lambda estimate: estimate.low > reference,
        fails=lambda estimate: estimate.high <= reference,
    )


POSITIVE = above(0)


def matters(margin: float, unit: str) -> Rule:
    """The rule that an effect is positive and not negligible.

    An effect that is surely smaller than `margin` fails, so that an absent one can.
    """
    return Rule(
        wording=f"above 0, and not surely under {margin:g} {unit}",
        reference=0,
        zone=Zone(margin, math.inf),
        holds=lambda estimate: estimate.low > 0 and estimate.high >= margin,
        fails=lambda estimate: estimate.high < margin or estimate.high <= 0,
    )


def near(value: float, margin: float) -> Rule:
    """The rule that a quantity lies within `margin` of `value`."""
    zone = Zone(value - margin, value + margin)
    return Rule(
        wording=f"within {margin:g} of {value:g}",
        reference=value,
        zone=zone,
        holds=lambda estimate: zone.low <= estimate.low and estimate.high <= zone.high,
        fails=lambda estimate: estimate.high < zone.low or estimate.low > zone.high,
    )


def outcomes(estimates: Mapping[str, Estimate]) -> pd.DataFrame:
    """A table of estimates that judge nothing, for `robustness` to set against each varied key.

    A figure shows each under its `title`, which starts out as its name.
    """
    rows = [{"outcome": name, **estimate.columns("value")} for name, estimate in estimates.items()]
    return pd.DataFrame(rows).assign(title=list(estimates))


def vote(verdicts: Iterable[str]) -> str:
    """One verdict from those of several readings."""
    distinct = set(verdicts)
    if "holds" in distinct and "fails" in distinct:
        return "depends"
    if len(distinct) == 1:
        return distinct.pop()
    return "inconclusive"


class ClaimRow(TypedDict):
    """A row of a claims table, with the columns in their order."""

    study: str
    claim: str
    data: str
    published: str
    measured: float
    low: float
    high: float
    verdict: str
    name: str
    measure: str
    rule: str
    reference: float
    primary: bool
    note: str
    reason: str
    unit: str
    in_cohorts: float
    zone_low: float
    zone_high: float


def _judge(estimate: Estimate, rule: Rule | None, fault: str, doubt: str) -> tuple[str, str]:
    """The verdict, and the reason if something other than the rule made it inconclusive."""
    if not fault and math.isnan(estimate.low):
        fault = _NO_INTERVAL
    if rule is None:
        return "", fault
    if fault:
        return "inconclusive", fault
    verdict = rule.verdict(estimate)
    if verdict == "holds" and doubt:
        return "inconclusive", doubt
    return verdict, ""


@dataclass
class Scorecard:
    """Collects the rows of a claims table. `unit` is what their intervals count."""

    study: str
    data: str
    unit: str
    rows: list[ClaimRow] = field(default_factory=list)

    def table(self) -> pd.DataFrame:
        """The claims table, which has its columns even if it has no rows."""
        return pd.DataFrame(self.rows, columns=list(ClaimRow.__annotations__))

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
        """Judge a claim, and add its row. With no `rule`, that is an estimate with no verdict.

        A `fault` of the instrument makes it inconclusive. A `doubt` does so only where it would
        hold. `primary` is false for a second look at a claim. `in_cohorts` is the share of
        cohorts of the published size that would show it.
        """
        verdict, reason = _judge(estimate, rule, fault, doubt)
        zone = rule.zone if rule else Zone(math.nan, math.nan)
        row = ClaimRow(
            study=self.study,
            claim=claim,
            data=self.data,
            published=published or "not stated",
            measured=estimate.value,
            low=estimate.low,
            high=estimate.high,
            verdict=verdict,
            name=name,
            measure=measure,
            rule=rule.wording if rule else "",
            reference=rule.reference if rule else math.nan,
            primary=primary,
            note=f"{reason} {note}".strip(),
            reason=reason,
            unit=self.unit,
            in_cohorts=in_cohorts,
            zone_low=zone.low,
            zone_high=zone.high if zone.high < math.inf else math.nan,
        )
        self.rows.append(row)
