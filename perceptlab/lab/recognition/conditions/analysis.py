"""What each condition costs the networks, with intervals over the population's draws."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from perceptlab.base.errors import InputError
from perceptlab.evidence.claims import Scorecard
from perceptlab.evidence.estimates import UNKNOWN, Array, Estimate, jackknife, mean
from perceptlab.io.datasets.settings import ORIGINAL
from perceptlab.models.expertise.settings import Scoring
from perceptlab.papers.expertise import groups
from perceptlab.papers.expertise.population.endless import Endless
from perceptlab.papers.expertise.population.settings import Rated

_COUNTS = [side + name for side in ("", "original_") for name in ("right", "possible", "asked")]
_SCORES = ["accuracy", "original", "original_chance", "chance"]
_AT_CHANCE = "The original is not clearly above chance, so no share of that can be lost."


def _by_draw(cells: pd.DataFrame) -> Array:
    """As score x draw."""
    sums = cells[_SCORES].mul(cells["weight"], axis=0).groupby(cells["draw"]).sum()
    return np.asarray(sums.div(cells.groupby("draw")["weight"].sum(), axis=0)).T


def _drop(means: Array) -> Any:
    return means[1] - means[0]


def _lost(means: Array) -> Any:
    return 1 - (means[0] - means[3]) / (means[1] - means[2])


def _over_draws(statistic: Callable[[Array], Any], scores: Array, level: float) -> Estimate:
    """`statistic` is of the mean scores. A ratio within each draw would be far less steady."""
    if (count := scores.shape[-1]) < 2:
        return Estimate(statistic(scores[..., 0]), np.nan, np.nan)
    without_each = (scores.sum(axis=-1, keepdims=True) - scores) / (count - 1)
    return jackknife(statistic(scores.mean(axis=-1)), statistic(without_each), level)


def _above_chance(scores: Array, level: float) -> bool:
    return bool(mean(scores[1] - scores[2], level).low > 0)


def _row(scores: Array, level: float) -> dict[str, Any]:
    sound = _above_chance(scores, level)
    return {
        **Estimate(*np.clip(mean(scores[0], level), 0, 1)).columns("accuracy"),
        "original": scores[1].mean(),
        "chance": scores[3].mean(),
        "original_chance": scores[2].mean(),
        **Estimate(*np.round(mean(_drop(scores), level), 8)).columns("drop", "drop_"),
        **(_over_draws(_lost, scores, level) if sound else UNKNOWN).columns("lost", "lost_"),
        "draws": scores.shape[1],
        "reason": "Too few draws." * (scores.shape[1] < 3) if sound else _AT_CHANCE,
    }


def _table(cells: pd.DataFrame, by: list[str], chosen: Scoring, level: float) -> pd.DataFrame:
    keys, tables = ["condition", "category", *by], []
    for column, suffix, _, _ in groups.scorings(chosen):
        own = cells[cells["scoring"] == column.removeprefix("object_")]
        rows = (
            dict(zip(keys, key, strict=True))
            | _row(_by_draw(part), level)
            | {"test": "; ".join(part["test"].unique())}
            for key, part in own.groupby(keys, observed=True)
        )
        table = pd.DataFrame(rows)
        other = table.filter(regex="^(accuracy|low|high|drop|lost)").add_suffix(suffix)
        tables.append(other if suffix else table)
    return pd.concat(tables, axis=1)


def _growth(cells: pd.DataFrame, card: Scorecard, chosen: Scoring, level: float) -> None:
    """From the least to the most experience. Only objects differ in that."""
    first, last = cells["epochs"].min(), cells["epochs"].max()
    objects = cells[(cells["category"] == cells["learnt"]) & (cells["condition"] != ORIGINAL)]
    for (condition, category), part in objects.groupby(["condition", "category"], observed=True):
        for column, suffix, how, primary in groups.scorings(chosen):
            own = part[part["scoring"] == column.removeprefix("object_")]
            ends = np.array([_by_draw(own[own["epochs"] == at]) for at in (first, last)])
            sound = all(_above_chance(end, level) for end in ends)
            lost = UNKNOWN
            if sound:
                lost = _over_draws(lambda means: _lost(means[1]) - _lost(means[0]), ends, level)
            raw = np.round(mean(_drop(ends[1]) - _drop(ends[0]), level), 8) + 0
            card.add(
                f"condition_{condition}_{category}{suffix}",
                f"The cost of '{condition}' grows with experience of {category}{how}",
                f"change in the share of above-chance accuracy lost, epoch {first} to {last}",
                lost,
                note="The raw drop changes by {:.3f} ({:.3f} to {:.3f}).".format(*raw),
                primary=primary,
                fault="" if sound else _AT_CHANCE,
            )


def analyse(
    tallies: pd.DataFrame,
    pairs: list[tuple[str, str]],
    names: list[str],
    experience: Rated,
    scoring: Scoring,
    confidence: float,
    data: str,
) -> dict[str, pd.DataFrame]:
    keys = list(tallies.columns.drop(_COUNTS))
    cells = tallies.groupby(keys, as_index=False)[_COUNTS].sum()
    if lost := set(pairs) - set(zip(cells["category"], cells["condition"], strict=True)):
        raise InputError(
            "No draw holds out a picture of '{}' under the condition '{}'. Make it from pictures "
            "that are not trained on.".format(*min(lost))
        )
    levels = np.unique(cells["epochs"])
    # Each level counts for the people who are nearest to it. None is left out altogether.
    shares = pd.Series(Endless(experience, levels).level_shares + 1e-9, levels)
    cells = cells.assign(
        accuracy=cells["right"] / cells["asked"],
        original=cells["original_right"] / cells["original_asked"],
        chance=cells["possible"] / cells["asked"] / cells["options"],
        original_chance=cells["original_possible"] / cells["original_asked"] / cells["options"],
        weight=cells["asked"] * cells["epochs"].map(shares),
        condition=pd.Categorical(
            cells["condition"], list(dict.fromkeys([ORIGINAL, *(name for _, name in pairs)]))
        ),
        category=pd.Categorical(cells["category"], names),
        learnt=pd.Categorical(cells["learnt"], names),
    )
    card = Scorecard("expertise", data, f"{cells['draw'].nunique()} draws of the population")
    _growth(cells, card, scoring, confidence)
    tables = {"scores": [], "by_ability": ["hidden"], "by_experience": ["epochs"]}
    return {
        name: _table(cells, by, scoring, confidence).astype({"condition": str}).assign(data=data)
        for name, by in tables.items()
    } | {"claims": card.table()}
