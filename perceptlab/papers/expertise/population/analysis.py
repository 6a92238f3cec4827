"""The population's correlation after each number of epochs, in both experiments."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from perceptlab.models.expertise.settings import Scoring
from perceptlab.papers.expertise import groups
from perceptlab.papers.expertise.population import scores
from perceptlab.papers.expertise.population.settings import Experience, Listed, RatedExperience
from perceptlab.papers.expertise.population.view import ScoreRelation


def _curve(
    draws: Sequence[scores.ScoredDraw],
    experience: Experience,
    category: str | None,
    scoring: Scoring,
    confidence: float,
) -> pd.DataFrame:
    """One category's curve, or that of all, with the other scoring's r in further columns."""
    configured, other = groups.scorings(scoring)
    view = ScoreRelation(draws, experience, configured.column, category)
    other_view = ScoreRelation(draws, experience, other.column, category)
    other_r = other_view.curve(confidence).filter(regex="^r").add_suffix(other.name_suffix)
    curve = view.curve(confidence).join(other_r)
    return curve[curve["epochs"] > 0].assign(category=category or groups.ALL, unit=view.unit)


def analyse(
    moderation: list[Path],
    single_category: list[Path],
    rated: RatedExperience,
    listed: Listed,
    scoring: Scoring,
    confidence: float,
    data: str,
) -> dict[str, pd.DataFrame]:
    """`moderation` and `single_category` are the files of each experiment's population."""
    curves = []

    draws = scores.load(moderation)
    for category in (None, *draws[0].description.object_categories):
        curve = _curve(draws, rated, category, scoring, confidence)
        curves.append(curve.assign(experiment="moderation"))

    draws = scores.load(single_category)
    for category in draws[0].description.object_categories:
        curve = _curve(draws, listed, category, scoring, confidence)
        curves.append(curve.assign(experiment="single_category"))

    table = pd.concat(curves).assign(data=data)
    return {"curve": groups.move_to_front(table, "experiment", "category")}
