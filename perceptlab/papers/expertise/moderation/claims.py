"""Experiment 1's claims, judged on the population."""

from pathlib import Path

import pandas as pd

from perceptlab.evidence.claims import Scorecard, outcomes
from perceptlab.evidence.settings import Instrument
from perceptlab.models.expertise.settings import Scoring
from perceptlab.papers.expertise import groups, published
from perceptlab.papers.expertise.population import scores
from perceptlab.papers.expertise.population.claims import Judge
from perceptlab.papers.expertise.population.settings import Rated
from perceptlab.papers.expertise.population.view import View


def analyse(
    population: list[Path],
    experience: Rated,
    scoring: Scoring,
    subjects: int,
    stand_ins: published.StandIns,
    confidence: float,
    r2_margin: float,
    limits: Instrument,
    seed: int,
    data: str,
) -> dict[str, pd.DataFrame]:
    """`subjects` is the size of the cohort that is shown against the population."""
    draws, card, tables = scores.load(population), Scorecard("expertise", data, ""), []
    comparable, size = (
        published.has_all_sets(stand_ins) and published.has_end_groups(experience.edges),
        published.SUBJECTS["moderation"],
    )
    for column, suffix, how, primary in groups.scorings(scoring):
        for category in (None, *draws[0].about.categories[1:]):
            view = View(draws, experience, column, category)
            judge = Judge(card, view, confidence, limits, size, seed, suffix, how, primary)
            if primary:
                tables.append(judge.groups(subjects).assign(category=category or groups.ALL))
            if category:
                judge.power(
                    f"moderation_alone_{category}",
                    f"Exp. 1: how often the rise shows for {category} alone",
                )
                continue
            rise = "R² {} to {}".format(*published.MODEL_R2) if comparable else "rises"
            judge.trend(
                "moderation_trend",
                "Exp. 1: the face-object correlation rises with experience",
                rise,
            )
            judge.interaction(
                "moderation_interaction",
                "Exp. 1: face score and experience interact over all subjects",
                "implied by the rise",
            )
            judge.order("moderation_order", "Exp. 1: the groups rise in strict order")
            for place, which in ((0, "least"), (-1, "most")) if comparable else ():
                claim = f"Exp. 1: R² in the {which} experienced group is near the published one"
                judge.r2(
                    f"moderation_r2_{which}", claim, place, published.MODEL_R2[place], r2_margin
                )
    found = View(draws, experience, f"object_{scoring}").outcomes(confidence)
    return {
        "outcomes": outcomes({f"Exp. 1: {name}": own for name, own in found.items()}),
        "population": groups.leading(pd.concat(tables), "category"),
        "claims": card.table(),
    }
