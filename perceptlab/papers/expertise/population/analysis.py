"""The population's correlation after each number of epochs, in both experiments."""

from pathlib import Path

import pandas as pd

from perceptlab.models.expertise.settings import Scoring
from perceptlab.papers.expertise import groups
from perceptlab.papers.expertise.population import scores
from perceptlab.papers.expertise.population.settings import Listed, Rated
from perceptlab.papers.expertise.population.view import View


def analyse(
    moderation: list[Path],
    single_category: list[Path],
    rated: Rated,
    listed: Listed,
    scoring: Scoring,
    confidence: float,
    data: str,
) -> dict[str, pd.DataFrame]:
    curves, (chosen, *_), (other, suffix, *_) = [], *groups.scorings(scoring)
    for experiment, paths, experience, pooled in (
        ("moderation", moderation, rated, [None]),
        ("single_category", single_category, listed, []),
    ):
        draws = scores.load(paths)
        for category in (*pooled, *draws[0].about.categories[1:]):
            first, second = (
                View(draws, experience, column, category) for column in (chosen, other)
            )
            curve = first.curve(confidence).join(
                second.curve(confidence).filter(regex="^r").add_suffix(suffix)
            )
            where = {"experiment": experiment, "category": category or groups.ALL}
            curves.append(curve[curve["epochs"] > 0].assign(**where, unit=first.unit, data=data))
    return {"curve": groups.leading(pd.concat(curves), "experiment", "category")}
