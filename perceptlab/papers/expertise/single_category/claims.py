"""Experiment 2's claims, judged on the population."""

from pathlib import Path

import pandas as pd

from perceptlab.evidence.claims import Scorecard, outcomes
from perceptlab.evidence.estimates import Estimate
from perceptlab.evidence.settings import Instrument
from perceptlab.models.expertise.settings import Scoring
from perceptlab.papers.expertise import groups, published
from perceptlab.papers.expertise.population import scores
from perceptlab.papers.expertise.population.claims import Judge
from perceptlab.papers.expertise.population.settings import Listed
from perceptlab.papers.expertise.population.view import View


def analyse(
    population: list[Path],
    experience: Listed,
    scoring: Scoring,
    subjects: int,
    stand_ins: published.StandIns,
    confidence: float,
    r2_margin: float,
    limits: Instrument,
    seed: int,
    data: str,
) -> dict[str, pd.DataFrame]:
    """`subjects` is the size of the cohorts that are shown against the population."""
    draws, card, tables = scores.load(population), Scorecard("expertise", data, ""), []
    size, found = published.SUBJECTS["single_category"], dict[str, Estimate]()
    for name in draws[0].about.categories[1:]:
        value = published.single_category_r2(stand_ins[name], experience.levels[-1])
        for column, suffix, how, primary in groups.scorings(scoring):
            view = View(draws, experience, column, name)
            judge = Judge(card, view, confidence, limits, size, seed, suffix, how, primary)
            judge.trend(
                f"single_trend_{name}",
                f"Exp. 2: the correlation rises with experience for {name}",
                "rises",
            )
            judge.order(
                f"single_order_{name}", f"Exp. 2: the levels rise in strict order for {name}"
            )
            if value:
                claim = f"Exp. 2: R² at the most epochs on {name} is near the published one"
                judge.r2(f"single_r2_{name}", claim, -1, value, r2_margin)
            if primary:
                tables.append(judge.groups(subjects).assign(category=name))
                found |= {f"Exp. 2, {name}: {k}": v for k, v in view.outcomes(confidence).items()}
    return {
        "outcomes": outcomes(found),
        "population": groups.leading(pd.concat(tables), "category"),
        "claims": card.table(),
    }
