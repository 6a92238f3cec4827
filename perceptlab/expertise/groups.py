"""What the experiments' analyses share: subjects in groups by experience, and claims on them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from perceptlab.evidence import correlation
from perceptlab.evidence.claims import POSITIVE, Rule, Scorecard
from perceptlab.evidence.estimates import Array
from perceptlab.evidence.regression import interaction, regression
from perceptlab.expertise.settings import Scoring

SCORINGS = {
    "all_outputs": "scored over all outputs",
    "within_category": "scored within the category",
}


def group_numbers(experience: Array, edges: Sequence[float]) -> Array:
    """Groups from 1, cut at `edges` SDs from the mean experience."""
    spread = experience.std(ddof=1) if np.ptp(experience) else 1
    distance = ((experience - experience.mean()) / spread).round(9)
    return np.asarray(np.searchsorted(edges, distance, side="right") + 1)


def per_subject(scores: pd.DataFrame, edges: Sequence[float]) -> pd.DataFrame:
    """One row for each subject, with scores averaged over their object categories."""
    subjects = scores.drop(columns="category").groupby("subject", sort=False).mean().reset_index()
    subjects = subjects.astype({"hidden": int, "epochs": int, "face_epochs": int})
    subjects["group"] = group_numbers(subjects["experience"].to_numpy(), edges)
    return leading(subjects, "subject", "hidden", "epochs", "group")


def with_scoring(scores: pd.DataFrame, scoring: Scoring) -> pd.DataFrame:
    return scores.assign(object_accuracy=scores[f"object_{scoring}"])


def leading(table: pd.DataFrame, *columns: str) -> pd.DataFrame:
    return table[[*columns, *table.columns.drop(list(columns))]]


@dataclass(frozen=True)
class Comparison:
    """Face scores against object scores, at each level of experience."""

    subjects: pd.DataFrame
    levels: Sequence[int]
    confidence: float
    by: str = "group"
    faces: str = "face_accuracy"
    objects: str = "object_accuracy"

    @classmethod
    def of_groups(
        cls, subjects: pd.DataFrame, edges: Sequence[float], confidence: float, **columns: str
    ) -> "Comparison":
        levels = range(1, len(edges) + 2)
        return cls(subjects, levels, confidence, **columns)

    def _column(self, name: str) -> Array:
        return np.asarray(self.subjects[name], float)

    def pairs(self) -> list[correlation.Pair]:
        level, x, y = map(self._column, (self.by, self.objects, self.faces))
        return [(x[level == value], y[level == value]) for value in self.levels]

    def table(self) -> pd.DataFrame:
        rows = [regression(*pair, self.confidence) for pair in self.pairs()]
        return leading(pd.DataFrame(rows).assign(**{self.by: self.levels}), self.by)

    def judge_trend(
        self,
        card: Scorecard,
        name: str,
        claim: str,
        published: str = "",
        rule: Rule = POSITIVE,
        primary: bool = True,
    ) -> None:
        estimate = correlation.trend(self.pairs(), self.confidence)
        card.add(
            name,
            claim,
            "change in r per level of experience",
            estimate,
            published,
            rule,
            primary=primary,
        )

    def judge_order(self, card: Scorecard, name: str, claim: str, primary: bool) -> None:
        estimate = correlation.smallest_step(self.pairs(), self.confidence)
        card.add(
            name, claim, "smallest step in r between levels", estimate, "in order", primary=primary
        )

    def judge_interaction(
        self,
        card: Scorecard,
        name: str,
        claim: str,
        published: str = "",
        rule: Rule = POSITIVE,
        primary: bool = True,
    ) -> None:
        objects, faces, experience = map(self._column, (self.objects, self.faces, "experience"))
        estimate = interaction(objects, faces, experience, self.confidence)
        card.add(
            name,
            claim,
            "standardised face x experience term",
            estimate,
            published,
            rule,
            primary=primary,
        )

    def judge_r2(
        self, card: Scorecard, name: str, claim: str, place: int, rule: Rule, primary: bool
    ) -> None:
        r = correlation.correlation(*self.pairs()[place], self.confidence)
        card.add(
            name, claim, "R²", correlation.squared(r), f"{rule.reference:g}", rule, primary=primary
        )


def scorings(chosen: Scoring) -> Iterator[tuple[str, str, str, bool]]:
    """For the configured scoring and then the other: its column, and how its claims are marked."""
    yield f"object_{chosen}", "", "", True
    for other, wording in SCORINGS.items():
        if other != chosen:
            yield f"object_{other}", f"_{other}", f" ({wording})", False


def both_scorings(comparison: Comparison, chosen: Scoring) -> pd.DataFrame:
    """The regression table, with the other way of scoring in further columns."""
    _, (column, suffix, _, _) = scorings(chosen)
    other = replace(comparison, objects=column).table()
    return comparison.table().join(other.filter(regex=r"^r(2|_|$)").add_suffix(suffix))
