"""Experiment 2's claims, judged on the population."""

from pathlib import Path

import pandas as pd

from perceptlab.evidence.claims import Scorecard, outcomes
from perceptlab.evidence.settings import Instrument
from perceptlab.models.expertise.settings import Scoring
from perceptlab.papers.expertise import groups, published
from perceptlab.papers.expertise.population import scores
from perceptlab.papers.expertise.population.claims import Judge
from perceptlab.papers.expertise.population.settings import Listed
from perceptlab.papers.expertise.population.view import End, ScoreRelation
from perceptlab.plots.names import UserNames, display_name


def _judge_category(
    judge: Judge, category: str, shown_as: str, published_r2: float | None, r2_margin: float
) -> None:
    judge.trend(
        f"single_trend_{category}",
        f"Exp. 2: the correlation rises with experience for {shown_as}",
        published="rises",
    )
    judge.order(
        f"single_order_{category}", f"Exp. 2: the levels rise in strict order for {shown_as}"
    )
    if published_r2 is not None:
        claim = f"Exp. 2: R² at the most epochs on {shown_as} is near the published one"
        judge.r2(f"single_r2_{category}", claim, End.MOST, published_r2, r2_margin)


def analyse(
    population: list[Path],
    experience: Listed,
    scoring: Scoring,
    cohort_size: int,
    stand_ins: published.StandIns,
    confidence: float,
    r2_margin: float,
    limits: Instrument,
    seed: int,
    data: str,
    user_names: UserNames = None,
) -> dict[str, pd.DataFrame]:
    """`cohort_size` is that of the cohorts which are shown against the population."""
    draws = scores.load(population)
    card = Scorecard("expertise", data, "")

    group_tables = []
    estimates = {}
    titles = []
    for category in draws[0].description.object_categories:
        shown_as = display_name(category, user_names)
        published_r2 = published.single_category_r2(stand_ins[category], experience.levels[-1])
        for scored in groups.scorings(scoring):
            view = ScoreRelation(draws, experience, scored.column, category)
            judge = Judge(
                card,
                view,
                confidence,
                limits,
                published.SUBJECTS["single_category"],
                seed,
                name_suffix=scored.name_suffix,
                claim_suffix=scored.claim_suffix,
                primary=scored.primary,
            )
            _judge_category(judge, category, shown_as, published_r2, r2_margin)
            if scored.primary:
                group_tables.append(judge.group_table(cohort_size).assign(category=category))
                for name, estimate in view.outcomes(confidence).items():
                    estimates[f"Exp. 2, {category}: {name}"] = estimate
                    titles.append(f"Exp. 2, {shown_as}: {name}")
    return {
        "outcomes": outcomes(estimates).assign(title=titles),
        "population": groups.move_to_front(pd.concat(group_tables), "category"),
        "claims": card.table(),
    }
