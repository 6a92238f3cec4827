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
from perceptlab.papers.expertise.population.settings import RatedExperience
from perceptlab.papers.expertise.population.view import ScoreRelation


def analyse(
    population: list[Path],
    experience: RatedExperience,
    confidence: float,
    limits: Instrument,
    seed: int,
    data: str,
) -> dict[str, pd.DataFrame]:
    view = ScoreRelation(scores.load(population), experience, "object_memory", faces="face_memory")
    card = Scorecard("expertise", data, view.unit)
    judge = Judge(card, view, confidence, limits, published.SUBJECTS["moderation"], seed)
    judge.trend("memory_trend", "Memory test: the correlation rises with experience")
    judge.interaction("memory_interaction", "Memory test: face score and experience interact")

    mean_scores = view.mean_scores()
    chance = view.draws[0].description.chance[0]  # It is the same for every category.
    for side, score_by_draw in (("face", mean_scores.faces), ("object", mean_scores.objects)):
        mean_score = mean(score_by_draw, confidence)
        card.add(
            f"memory_{side}_above_chance",
            f"Memory test: {side} scores are above chance",
            "mean score",
            Estimate(*np.clip(mean_score, 0, 1)),
            rule=above(chance),
        )
    return {"claims": card.table()}
