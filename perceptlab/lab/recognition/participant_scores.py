"""Experiment 1's regression on the participants' own CFMT and object scores."""

from dataclasses import replace

import pandas as pd

from perceptlab.evidence import instrument
from perceptlab.evidence.claims import Scorecard
from perceptlab.evidence.settings import Instrument
from perceptlab.models.expertise.cohort_designs import Participant
from perceptlab.papers.expertise import groups, published
from perceptlab.papers.expertise.comparison import Comparison

_COLUMNS = ["subject", "category", "experience", "cfmt", "vet"]


def analyse(
    participants: list[Participant], edges: list[float], confidence: float, limits: Instrument
) -> dict[str, pd.DataFrame]:
    """The participants' scores and regressions, overall and by category, and the claims."""
    scores = _score_table(participants, edges)
    overall = scores[scores["category"] == groups.ALL].drop(columns="category")
    comparison = Comparison.of_groups(overall, edges, confidence, faces="cfmt", objects="vet")

    regressions = []
    for category, category_scores in scores.groupby("category", sort=False):
        regression = replace(comparison, subjects=category_scores).table()
        regressions.append(regression.assign(category=category))
    claims = _claims(comparison, _ceiling_fault(overall, limits))
    if not all(participant.has_experience for participant in participants):
        claims = claims.head(0)  # Both are about experience.
    return {
        "people": groups.move_to_front(overall, "subject", "group"),
        "people_regression": comparison.table(),
        "people_category_scores": groups.move_to_front(scores, "subject", "category", "group"),
        "people_category_regression": groups.move_to_front(pd.concat(regressions), "category"),
        "people_claims": claims,
    }


def _score_table(participants: list[Participant], edges: list[float]) -> pd.DataFrame:
    """A row for each participant's VET over all categories, and for each that they took."""
    overall = _overall_scores(participants)
    by_category = _category_scores(participants).astype(overall.dtypes)
    if overall["vet"].isna().all():
        means = groups.mean_over_categories(by_category.dropna(subset="vet"), ["vet"])
        overall["vet"] = overall["subject"].map(means.set_index("subject")["vet"])

    scores = pd.concat([overall, by_category.dropna(subset="experience")], ignore_index=True)
    scores["group"] = groups.groups_within_categories(scores, edges)
    # Those with no VET go only now, so that the groups are those of the networks.
    return scores.dropna()


def _overall_scores(participants: list[Participant]) -> pd.DataFrame:
    rows = [
        (participant.id, groups.ALL, participant.experience, participant.cfmt, participant.vet)
        for participant in participants
    ]
    return pd.DataFrame(rows, columns=_COLUMNS).astype({"vet": float})


def _category_scores(participants: list[Participant]) -> pd.DataFrame:
    """A row for every participant in each category that any of them took."""
    taken: list[str] = []
    for participant in participants:
        taken.extend(participant.vet_by_category)

    rows = []
    for category in dict.fromkeys(taken):
        for participant in participants:
            experience = participant.by_category.get(category, participant.experience)
            vet = participant.vet_by_category.get(category)
            rows.append((participant.id, category, experience, participant.cfmt, vet))
    return pd.DataFrame(rows, columns=_COLUMNS)


def _ceiling_fault(scores: pd.DataFrame, limits: Instrument) -> str:
    """Says which of the two tests are at their ceiling, or is empty."""
    faults = [
        instrument.ceiling("CFMT scores", scores["cfmt"], limits),
        instrument.ceiling("object scores", scores["vet"], limits),
    ]
    return " ".join(fault for fault in faults if fault)


def _claims(comparison: Comparison, fault: str) -> pd.DataFrame:
    least_r2, most_r2 = published.PEOPLE_R2
    card = Scorecard("expertise", "the participants' own scores", "participants")
    card.add(
        "people_trend",
        "People: the correlation of CFMT and object scores rises with experience",
        groups.TREND,
        comparison.trend(),
        f"R² {least_r2:.7f} to {most_r2}",
        fault=fault,
    )
    card.add(
        "people_interaction",
        "People: CFMT and experience interact",
        groups.INTERACTION,
        comparison.interaction(),
        fault=fault,
    )
    return card.table()
