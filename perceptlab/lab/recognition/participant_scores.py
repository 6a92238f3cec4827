"""Experiment 1's regression on the participants' own CFMT and VET scores."""

from dataclasses import replace

import pandas as pd

from perceptlab.evidence import instrument
from perceptlab.evidence.claims import Scorecard
from perceptlab.evidence.settings import Instrument
from perceptlab.models.expertise.cohort_designs import Participant
from perceptlab.papers.expertise import groups, published
from perceptlab.papers.expertise.comparison import Comparison


def own_scores(participants: list[Participant], edges: list[float]) -> pd.DataFrame:
    """A row for each person's VET over all categories, and for each category that they took."""
    columns = ["subject", "category", "experience", "cfmt", "vet"]
    every = pd.DataFrame(
        [(p.id, groups.ALL, p.experience, p.cfmt, p.vet) for p in participants], columns=columns
    ).astype({"vet": float})
    taken = dict.fromkeys(name for p in participants for name in p.vet_by_category)
    rows = [
        (p.id, name, p.by_category.get(name, p.experience), p.cfmt, p.vet_by_category.get(name))
        for name in taken
        for p in participants
    ]
    each = pd.DataFrame(rows, columns=columns).astype(every.dtypes)
    if every["vet"].isna().all():
        means = groups.over_categories(each.dropna(subset="vet"), ["vet"]).set_index("subject")
        every["vet"] = every["subject"].map(means["vet"])
    scores = pd.concat([every, each.dropna(subset="experience")], ignore_index=True)
    # Those with no VET go only now, so that the groups are those of the networks.
    return scores.assign(group=groups.within_categories(scores, edges)).dropna()


def analyse(
    participants: list[Participant], edges: list[float], confidence: float, limits: Instrument
) -> dict[str, pd.DataFrame]:
    scores = own_scores(participants, edges)
    people = scores[scores["category"] == groups.ALL].drop(columns="category")
    comparison = Comparison.of_groups(people, edges, confidence, faces="cfmt", objects="vet")
    card = Scorecard("expertise", "the participants' own scores", "participants")
    faults = (
        instrument.ceiling(f"{test.upper()} scores", people[test], limits)
        for test in ("cfmt", "vet")
    )
    fault, rise = " ".join(filter(None, faults)), "R² {:.7f} to {}".format(*published.PEOPLE_R2)
    claim = "People: the CFMT-VET correlation rises with experience"
    card.add("people_trend", claim, groups.TREND, comparison.trend(), rise, fault=fault)
    claim = "People: CFMT and experience interact"
    card.add("people_interaction", claim, groups.INTERACTION, comparison.interaction(), fault=fault)
    by_category = (
        replace(comparison, subjects=part).table().assign(category=name)
        for name, part in scores.groupby("category", sort=False)
    )
    return {
        "people": groups.leading(people, "subject", "group"),
        "people_regression": comparison.table(),
        "people_category_scores": groups.leading(scores, "subject", "category", "group"),
        "people_category_regression": groups.leading(pd.concat(by_category), "category"),
        "people_claims": card.table(),
    }
