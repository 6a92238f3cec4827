"""The claims that several experiments make about a population."""

import warnings
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from perceptlab.base.streams import stream
from perceptlab.evidence import estimates
from perceptlab.evidence.claims import POSITIVE, Rule, Scorecard, near
from perceptlab.evidence.correlation import squared
from perceptlab.evidence.settings import Instrument
from perceptlab.papers.expertise.groups import INTERACTION, TREND
from perceptlab.papers.expertise.population import finite
from perceptlab.papers.expertise.population.view import View

_COHORTS, _MOST_SUBJECTS = 960, 5_000_000


@dataclass
class Judge:
    """Adds one view's claims to `card`. `size` is that of the published cohort."""

    card: Scorecard
    view: View
    level: float
    limits: Instrument
    size: int
    seed: int
    suffix: str = ""  # for names
    how: str = ""  # for the wording
    primary: bool = True

    def _cohorts(self, size: int) -> finite.Findings:
        count = min(_COHORTS, _MOST_SUBJECTS // size)
        return finite.resample(self.view, size, count, self.level, stream(self.seed, "cohorts"))

    @cached_property
    def _published(self) -> finite.Findings:
        return self._cohorts(self.size)

    def _unrelated(self, place: int) -> str:
        """A rise from below 0, or a small R², can come of scores that share nothing."""
        if self.view.at_end(place, self.level).low > 0:
            return ""
        which = "most" if place else "least"
        return f"The scores show no positive correlation in the {which} experienced group."

    def _add(
        self,
        name: str,
        claim: str,
        measure: str,
        estimate: estimates.Estimate,
        published: str,
        rule: Rule | None,
        share: float,
        note: str,
        end: int = -1,
    ) -> None:
        if np.isnan(estimate.low):
            share, note = np.nan, ""
        self.card.unit = self.view.unit
        self.card.add(
            name + self.suffix,
            claim + self.how,
            measure,
            estimate,
            published,
            rule,
            note=note,
            primary=self.primary,
            fault=self.view.fault(self.limits),
            doubt=self._unrelated(end),
            in_cohorts=share,
        )

    def _power(self, shown: estimates.Array) -> tuple[float, str]:
        return (
            shown.mean(),
            f"A cohort of {self.size} would show it {shown.mean():.0%} of the time.",
        )

    def trend(
        self, name: str, claim: str, published: str = "", rule: Rule | None = POSITIVE
    ) -> None:
        found = estimates.mean(self.view.effects.trend, self.level)
        self._add(name, claim, TREND, found, published, rule, *self._power(self._published.trend))

    def interaction(
        self, name: str, claim: str, published: str = "", rule: Rule | None = POSITIVE
    ) -> None:
        found = estimates.mean(self.view.effects.interaction, self.level)
        self._add(
            name,
            claim,
            INTERACTION,
            found,
            published,
            rule,
            *self._power(self._published.interaction),
        )

    def order(self, name: str, claim: str) -> None:
        measure, found = "smallest step in r between levels", self.view.order(self.level)
        self._add(
            name,
            claim,
            measure,
            found,
            "in order",
            POSITIVE,
            *self._power(self._published.strict_order),
        )

    def power(self, name: str, claim: str) -> None:
        """That no rise shows in a cohort says how often one would, and not whether there is one."""
        share = estimates.mean(self._published.trend.mean(axis=1), self.level)
        rise = estimates.mean(self.view.effects.trend, self.level)
        note = "In the population r changes by {:.3f} ({:.3f} to {:.3f}) per level.".format(*rise)
        share = estimates.UNKNOWN if np.isnan(rise.value) else share
        measure = f"share of cohorts of {self.size} that show the rise"
        self._add(
            name,
            claim,
            measure,
            estimates.Estimate(*np.clip(share, 0, 1)),
            "no rise",
            None,
            share.value,
            note,
        )

    def r2(self, name: str, claim: str, place: int, value: float, margin: float) -> None:
        if not self.view.endless.filled[place]:
            return  # The published value is for a group that nobody is in.
        found = squared(self.view.at_end(place, self.level))
        drawn = self._published.r[..., self.view.endless.filled][..., place] ** 2
        share = (drawn >= value if value > found.value else drawn <= value).mean()
        side = "more" if value > found.value else "less"
        note = f"A cohort of {self.size} would give {value:g} or {side} {share:.0%} of the time."
        self._add(name, claim, "R²", found, f"{value:g}", near(value, margin), share, note, place)

    def groups(self, size: int) -> pd.DataFrame:
        """The population's r and R² in each group, with the band that cohorts of `size` fall in."""
        r = (self._published if size == self.size else self._cohorts(size)).r
        table, tails = self.view.groups(self.level), [(1 - self.level) / 2, (1 + self.level) / 2]
        for name, values in (("r", r), ("r2", r**2)):
            with warnings.catch_warnings(action="ignore"):  # A group may never have an r.
                low, high = np.nanquantile(values, tails, axis=(0, 1))
            table[f"{name}_band_low"], table[f"{name}_band_high"] = low, high
        return table.assign(cohort=size, unit=self.view.unit)
