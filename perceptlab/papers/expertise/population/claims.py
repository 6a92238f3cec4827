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
from perceptlab.evidence.estimates import Estimate
from perceptlab.evidence.settings import Instrument
from perceptlab.papers.expertise.groups import INTERACTION, TREND
from perceptlab.papers.expertise.population import finite
from perceptlab.papers.expertise.population.view import End, ScoreRelation

# So many cohorts are resampled, or fewer if they would hold too many subjects in all.
_COHORTS = 960
_MOST_SUBJECTS = 5_000_000


@dataclass
class Judge:
    """Adds claims about one view to `card`.

    Each is judged on the population, and also says how often a cohort of `published_size` would
    show it. The last three fields mark the claims of a second scoring, as in `ScoringColumn`.
    """

    card: Scorecard
    view: ScoreRelation
    confidence: float
    limits: Instrument
    published_size: int
    seed: int
    name_suffix: str = ""
    claim_suffix: str = ""
    primary: bool = True

    def trend(
        self, name: str, claim: str, published: str = "", rule: Rule | None = POSITIVE
    ) -> None:
        """Add the claim that r rises from one level of experience to the next."""
        estimate = self.view.trend(self.confidence)
        detection = self._published_cohorts.trend
        self._add_effect(name, claim, TREND, estimate, published, rule, detection)

    def interaction(
        self, name: str, claim: str, published: str = "", rule: Rule | None = POSITIVE
    ) -> None:
        """Add the claim that the face score and experience interact."""
        estimate = self.view.interaction(self.confidence)
        detection = self._published_cohorts.interaction
        self._add_effect(name, claim, INTERACTION, estimate, published, rule, detection)

    def order(self, name: str, claim: str) -> None:
        """Add the claim that r rises at every step."""
        measure = "smallest step in r between levels"
        estimate = self.view.smallest_step(self.confidence)
        detection = self._published_cohorts.strict_order
        self._add_effect(name, claim, measure, estimate, "in order", POSITIVE, detection)

    def power(self, name: str, claim: str) -> None:
        """Add how often a cohort shows the rise, with no verdict.

        That no rise shows in a cohort says how often one would, and not whether there is one.
        """
        rise = self.view.trend(self.confidence)
        if np.isnan(rise.value):
            share = estimates.UNKNOWN
        else:
            share_by_draw = self._published_cohorts.trend.shown.mean(axis=1)
            share = estimates.mean(share_by_draw, self.confidence)
        self._add(
            name,
            claim,
            measure=f"share of cohorts of {self.published_size} that show the rise",
            estimate=Estimate(*np.clip(share, 0, 1)),
            published="no rise",
            rule=None,
            in_cohorts=share.value,
            note=(
                f"In the population r changes by {rise.value:.3f} "
                f"({rise.low:.3f} to {rise.high:.3f}) per level."
            ),
        )

    def r2(self, name: str, claim: str, end: End, published: float, margin: float) -> None:
        """Add the claim that R² in an end group is within `margin` of the published value."""
        filled = self.view.endless.filled
        if not filled[end]:
            return  # The published value is for a group that nobody is in.
        estimate = squared(self.view.r_at_end(end, self.confidence))
        cohort_r2 = self._published_cohorts.r[..., filled][..., end] ** 2
        if published > estimate.value:
            side = "more"
            share = (cohort_r2 >= published).mean()
        else:
            side = "less"
            share = (cohort_r2 <= published).mean()
        self._add(
            name,
            claim,
            measure="R²",
            estimate=estimate,
            published=f"{published:g}",
            rule=near(published, margin),
            in_cohorts=share,
            note=(
                f"A cohort of {self.published_size} would give {published:g} or {side} "
                f"{share:.0%} of the time."
            ),
            end=end,
        )

    def group_table(self, size: int) -> pd.DataFrame:
        """The population's r and R² in each group, with the band that cohorts of `size` fall in."""
        cohorts = self._published_cohorts if size == self.published_size else self._resample(size)
        table = self.view.group_table(self.confidence)
        tails = [(1 - self.confidence) / 2, (1 + self.confidence) / 2]
        for measure, values in (("r", cohorts.r), ("r2", cohorts.r**2)):
            with warnings.catch_warnings(action="ignore"):  # A group may never have an r.
                low, high = np.nanquantile(values, tails, axis=(0, 1))
            table[f"{measure}_band_low"] = low
            table[f"{measure}_band_high"] = high
        return table.assign(cohort=size, unit=self.view.unit)

    def _resample(self, size: int) -> finite.Findings:
        count = min(_COHORTS, _MOST_SUBJECTS // size)
        random = stream(self.seed, "cohorts")
        return finite.resample(self.view, size, count, self.confidence, random)

    @cached_property
    def _published_cohorts(self) -> finite.Findings:
        return self._resample(self.published_size)

    def _doubt(self, end: End) -> str:
        """A rise from below 0, or a small R², can come of scores that share nothing."""
        if self.view.r_at_end(end, self.confidence).low > 0:
            return ""
        return (
            f"The scores show no positive correlation in the {end.name.lower()} experienced group."
        )

    def _add_effect(
        self,
        name: str,
        claim: str,
        measure: str,
        estimate: Estimate,
        published: str,
        rule: Rule | None,
        detection: finite.Detection,
    ) -> None:
        share = detection.shown.mean()
        note = f"A cohort of {self.published_size} would show it {share:.0%} of the time."
        self._add(name, claim, measure, estimate, published, rule, share, note)

    def _add(
        self,
        name: str,
        claim: str,
        measure: str,
        estimate: Estimate,
        published: str,
        rule: Rule | None,
        in_cohorts: float,
        note: str,
        end: End = End.MOST,
    ) -> None:
        """Add a row. The claim can hold only if the scores correlate in the group at `end`."""
        if np.isnan(estimate.low):
            in_cohorts = np.nan
            note = ""
        self.card.unit = self.view.unit
        self.card.add(
            name + self.name_suffix,
            claim + self.claim_suffix,
            measure,
            estimate,
            published,
            rule,
            note=note,
            primary=self.primary,
            fault=self.view.fault(self.limits),
            doubt=self._doubt(end),
            in_cohorts=in_cohorts,
        )
