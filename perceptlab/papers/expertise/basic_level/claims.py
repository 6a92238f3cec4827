"""The control's claims, judged on a population for each arm."""

from pathlib import Path

import pandas as pd

from perceptlab.evidence.claims import Scorecard
from perceptlab.evidence.settings import Instrument
from perceptlab.models.expertise.settings import Scoring
from perceptlab.papers.expertise import published
from perceptlab.papers.expertise.population import scores
from perceptlab.papers.expertise.population.claims import Judge
from perceptlab.papers.expertise.population.settings import Rated
from perceptlab.papers.expertise.population.view import View


def analyse(
    subordinate: list[Path],
    basic: list[Path],
    experience: Rated,
    scoring: Scoring,
    confidence: float,
    limits: Instrument,
    seed: int,
    data: str,
) -> dict[str, pd.DataFrame]:
    card, size = Scorecard("expertise", data, ""), published.SUBJECTS["moderation"]
    which, what = (
        Judge(
            card,
            View(scores.load(paths), experience, f"object_{scoring}"),
            confidence,
            limits,
            size,
            seed,
        )
        for paths in (subordinate, basic)
    )
    which.trend(
        "subordinate_trend", "Subordinate level: the correlation rises with experience", "rises"
    )
    which.interaction(
        "subordinate_interaction", "Subordinate level: face score and experience interact", "rises"
    )
    # That none shows in a cohort is a statement about power, so these get no verdict.
    what.trend("basic_trend", "Basic level: the rise in the correlation", "no rise", None)
    what.interaction(
        "basic_interaction",
        "Basic level: the interaction of face score and experience",
        "no rise",
        None,
    )
    return {"claims": card.table()}
