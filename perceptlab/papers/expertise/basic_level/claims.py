"""The control's claims, judged on a population for each arm."""

from pathlib import Path

import pandas as pd

from perceptlab.evidence.claims import Scorecard
from perceptlab.evidence.settings import Instrument
from perceptlab.models.expertise.settings import Scoring
from perceptlab.papers.expertise import published
from perceptlab.papers.expertise.population import scores
from perceptlab.papers.expertise.population.claims import Judge
from perceptlab.papers.expertise.population.settings import RatedExperience
from perceptlab.papers.expertise.population.view import ScoreRelation


def analyse(
    subordinate: list[Path],
    basic: list[Path],
    experience: RatedExperience,
    scoring: Scoring,
    confidence: float,
    limits: Instrument,
    seed: int,
    data: str,
) -> dict[str, pd.DataFrame]:
    """`subordinate` and `basic` are the files of each arm's population."""
    card = Scorecard("expertise", data, "")

    def judge_of(population: list[Path]) -> Judge:
        view = ScoreRelation(scores.load(population), experience, f"object_{scoring}")
        return Judge(card, view, confidence, limits, published.SUBJECTS["moderation"], seed)

    subordinate_judge = judge_of(subordinate)
    subordinate_judge.trend(
        "subordinate_trend",
        "Subordinate level: the correlation rises with experience",
        published="rises",
    )
    subordinate_judge.interaction(
        "subordinate_interaction",
        "Subordinate level: face score and experience interact",
        published="rises",
    )

    # That no rise shows in a cohort is a statement about power, so these get no verdict.
    basic_judge = judge_of(basic)
    basic_judge.trend(
        "basic_trend", "Basic level: the rise in the correlation", published="no rise", rule=None
    )
    basic_judge.interaction(
        "basic_interaction",
        "Basic level: the interaction of face score and experience",
        published="no rise",
        rule=None,
    )
    return {"claims": card.table()}
