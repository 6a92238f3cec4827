"""The memory test's claims, judged on the population's saved networks."""

from pathlib import Path

import numpy as np
import pandas as pd

from perceptlab.evidence.claims import Scorecard, above
from perceptlab.evidence.estimates import Estimate, mean
from perceptlab.evidence.settings import Instrument
from perceptlab.papers.expertise import published
from perceptlab.papers.expertise.population import scores
from perceptlab.papers.expertise.population.claims import Judge
from perceptlab.papers.expertise.population.settings import Rated
from perceptlab.papers.expertise.population.view import View


def analyse(
    population: list[Path],
    experience: Rated,
    confidence: float,
    limits: Instrument,
    seed: int,
    data: str,
) -> dict[str, pd.DataFrame]:
    view = View(scores.load(population), experience, "object_memory", faces="face_memory")
    card = Scorecard("expertise", data, view.unit)
    judge = Judge(card, view, confidence, limits, published.SUBJECTS["moderation"], seed)
    judge.trend("memory_trend", "Memory test: the correlation rises with experience")
    judge.interaction("memory_interaction", "Memory test: face score and experience interact")
    _, faces, _, objects, *_ = view.means[0] @ view.endless.level_shares
    for side, score in (("face", faces), ("object", objects)):
        claim, rule = (
            f"Memory test: {side} scores are above chance",
            above(view.draws[0].about.chance[0]),
        )
        found = Estimate(*np.clip(mean(score, confidence), 0, 1))
        card.add(f"memory_{side}_above_chance", claim, "mean score", found, rule=rule)
    return {"claims": card.table()}
