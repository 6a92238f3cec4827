"""What each condition costs the networks, with intervals over the population's draws.

A *cell* holds the pooled trials of one draw's networks that share their size, their training and
their test. An array of *scores* is score x draw, with its rows in the order of `_SCORES`.
"""

from collections.abc import Callable
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from perceptlab.base.errors import InputError
from perceptlab.evidence.claims import Scorecard
from perceptlab.evidence.estimates import UNKNOWN, Estimate, jackknife, mean
from perceptlab.io.datasets.settings import ORIGINAL
from perceptlab.lab.recognition.conditions.tasks import task_of
from perceptlab.models.expertise.settings import Scoring
from perceptlab.papers.expertise import groups
from perceptlab.papers.expertise.population.endless import Endless
from perceptlab.papers.expertise.population.settings import RatedExperience
from perceptlab.plots.names import UserNames, display_name

Floats = NDArray[np.float64]

_COUNTS = ["right", "possible", "asked", "original_right", "original_possible", "original_asked"]
_SCORES = ["accuracy", "original", "original_chance", "chance"]
_ACCURACY, _ORIGINAL, _ORIGINAL_CHANCE, _CHANCE = range(len(_SCORES))

_CONTRAST_COLUMNS = [
    *("category", "first", "second"),
    *("difference", "low", "high"),
    *("share", "share_low", "share_high"),
    *("draws", "reason"),
]

_LEAST_SHARE = 1e-9  # So that no level of experience is left out altogether.
_FEWEST_DRAWS = 3  # The jackknife gives no interval with fewer.
_DECIMALS = 8  # A drop beyond these is rounding error.
_AT_CHANCE = "The original is not clearly above chance, so no share of that can be lost."
_TOO_FEW_DRAWS = "Too few draws."


def analyse(
    tallies: pd.DataFrame,
    pairs: list[tuple[str, str]],
    names: list[str],
    experience: RatedExperience,
    scoring: Scoring,
    confidence: float,
    data: str,
    user_names: UserNames = None,
) -> dict[str, pd.DataFrame]:
    """The conditions' costs overall, by ability and by experience, and against each other.

    `pairs` lists each data set and condition that was tested. `names` orders the data sets.
    """
    keys = list(tallies.columns.drop(_COUNTS))
    cells = tallies.groupby(keys, as_index=False)[_COUNTS].sum()
    _refuse_untested(cells, pairs)
    cells = _with_scores(cells)
    cells = _with_weights(cells, experience)
    cells = _with_order(cells, pairs, names)

    card = Scorecard("expertise", data, f"{cells['draw'].nunique()} draws of the population")
    _add_growth_estimates(card, cells, scoring, confidence, user_names)
    return {
        "scores": _table(cells, [], scoring, confidence).assign(data=data),
        "by_ability": _table(cells, ["hidden"], scoring, confidence).assign(data=data),
        "by_experience": _table(cells, ["epochs"], scoring, confidence).assign(data=data),
        "contrasts": _contrasts(cells, scoring, confidence).assign(data=data),
        "claims": card.table(),
    }


def _refuse_untested(cells: pd.DataFrame, pairs: list[tuple[str, str]]) -> None:
    tested = set(zip(cells["category"], cells["condition"], strict=True))
    untested = set(pairs) - tested
    if untested:
        category, condition = min(untested)
        raise InputError(
            f"No draw holds out a picture of '{category}' under the condition '{condition}'. "
            "Make it from pictures that are not trained on."
        )


def _with_scores(cells: pd.DataFrame) -> pd.DataFrame:
    return cells.assign(
        accuracy=cells["right"] / cells["asked"],
        original=cells["original_right"] / cells["original_asked"],
        chance=cells["possible"] / cells["asked"] / cells["options"],
        original_chance=cells["original_possible"] / cells["original_asked"] / cells["options"],
    )


def _with_weights(cells: pd.DataFrame, experience: RatedExperience) -> pd.DataFrame:
    """A cell counts for its trials, and for the people who are nearest to its epochs."""
    levels = np.unique(cells["epochs"])
    shares = pd.Series(Endless(experience, levels).level_shares + _LEAST_SHARE, levels)
    return cells.assign(weight=cells["asked"] * cells["epochs"].map(shares))


def _with_order(
    cells: pd.DataFrame, pairs: list[tuple[str, str]], names: list[str]
) -> pd.DataFrame:
    """Make conditions and data sets sort as the user listed them, with the original first."""
    listed = [ORIGINAL] + [condition for _, condition in pairs]
    return cells.assign(
        condition=pd.Categorical(cells["condition"], list(dict.fromkeys(listed))),
        category=pd.Categorical(cells["category"], names),
        learnt=pd.Categorical(cells["learnt"], names),
    )


def _under_scoring(cells: pd.DataFrame, column: str) -> pd.DataFrame:
    """The cells of the scoring that other tables hold in `column`."""
    return cells[cells["scoring"] == column.removeprefix("object_")]


def _means_by_draw(cells: pd.DataFrame) -> pd.DataFrame:
    """The weighted means of the cells, with a row for each draw and a column for each score."""
    weighted = cells[_SCORES].mul(cells["weight"], axis=0)
    sums = weighted.groupby(cells["draw"]).sum()
    weights = cells.groupby("draw")["weight"].sum()
    return sums.div(weights, axis=0)


def _scores_by_draw(cells: pd.DataFrame) -> Floats:
    return np.asarray(_means_by_draw(cells)).T


def _drop(scores: Floats) -> Floats:
    drop: Floats = scores[_ORIGINAL] - scores[_ACCURACY]
    return drop


def _share_lost(scores: Floats) -> Floats:
    """The share of the original's above-chance accuracy that the condition takes."""
    changed: Floats = scores[_ACCURACY] - scores[_CHANCE]
    original: Floats = scores[_ORIGINAL] - scores[_ORIGINAL_CHANCE]
    return 1 - changed / original


def _change_in_share_lost(both: Floats) -> Floats:
    """`both` stacks two arrays of scores. The change is from the first to the second."""
    first, second = both
    return _share_lost(second) - _share_lost(first)


def _is_above_chance(scores: Floats, confidence: float) -> bool:
    """Whether the networks clearly beat chance on the original images."""
    margin = mean(scores[_ORIGINAL] - scores[_ORIGINAL_CHANCE], confidence)
    return bool(margin.low > 0)


def _jackknife_over_draws(
    statistic: Callable[[Floats], Floats], scores: Floats, confidence: float
) -> Estimate:
    """A statistic of the mean scores. A ratio within each draw would be far less steady."""
    draws = scores.shape[-1]
    if draws < 2:
        return Estimate(statistic(scores[..., 0]), np.nan, np.nan)
    value = float(statistic(scores.mean(axis=-1)))
    without_each = (scores.sum(axis=-1, keepdims=True) - scores) / (draws - 1)
    return jackknife(value, statistic(without_each), confidence)


def _rounded_mean(drops: Floats, confidence: float) -> Estimate:
    # Adding 0 turns -0 into 0.
    value, low, high = np.round(mean(drops, confidence), _DECIMALS) + 0
    return Estimate(value, low, high)


def _compare(first: Floats, second: Floats, confidence: float) -> tuple[Estimate, Estimate, str]:
    """How much more is lost in the second scores, on the same draws.

    Returns the change in the drop, that in the share lost, and the reason if that is not known.
    """
    drop = _rounded_mean(_drop(second) - _drop(first), confidence)
    both = np.array([first, second])
    if not all(_is_above_chance(scores, confidence) for scores in both):
        return drop, UNKNOWN, _AT_CHANCE
    return drop, _jackknife_over_draws(_change_in_share_lost, both, confidence), ""


def _summary(cells: pd.DataFrame, confidence: float) -> dict[str, object]:
    """The columns of one row of a table, after its keys."""
    scores = _scores_by_draw(cells)
    draws = scores.shape[1]
    accuracy = Estimate(*np.clip(mean(scores[_ACCURACY], confidence), 0, 1))
    drop = _rounded_mean(_drop(scores), confidence)
    if _is_above_chance(scores, confidence):
        lost = _jackknife_over_draws(_share_lost, scores, confidence)
        reason = _TOO_FEW_DRAWS if draws < _FEWEST_DRAWS else ""
    else:
        lost = UNKNOWN
        reason = _AT_CHANCE
    return {
        **accuracy.columns("accuracy"),
        "original": scores[_ORIGINAL].mean(),
        "chance": scores[_CHANCE].mean(),
        "original_chance": scores[_ORIGINAL_CHANCE].mean(),
        **drop.columns("drop", "drop_"),
        **lost.columns("lost", "lost_"),
        "draws": draws,
        "reason": reason,
        "test": "; ".join(cells["test"].unique()),
    }


def _table(cells: pd.DataFrame, by: list[str], scoring: Scoring, confidence: float) -> pd.DataFrame:
    """A row for each condition, category and value of `by`.

    The scoring that is not configured has its estimates in further columns.
    """
    keys = ["condition", "category", *by]
    tables = []
    for column, suffix, _, primary in groups.scorings(scoring):
        rows = []
        for values, row_cells in _under_scoring(cells, column).groupby(keys, observed=True):
            rows.append(dict(zip(keys, values, strict=True)) | _summary(row_cells, confidence))
        table = pd.DataFrame(rows)
        if not primary:
            table = table.filter(regex="^(accuracy|low|high|drop|lost)").add_suffix(suffix)
        tables.append(table)
    return pd.concat(tables, axis=1).astype({"condition": str})


def _contrasts(cells: pd.DataFrame, scoring: Scoring, confidence: float) -> pd.DataFrame:
    """A row for each two conditions of a category that take the same task."""
    scored = _under_scoring(cells, scoring)
    tasks = scored["test"].map(task_of)
    rows = []
    for (category, _), comparable in scored.groupby(["category", tasks], observed=True):
        by_condition = comparable.groupby("condition", observed=True)
        means = {condition: _means_by_draw(tested) for condition, tested in by_condition}
        for first, second in combinations(means, 2):
            keys = {"category": category, "first": first, "second": second}
            rows.append(keys | _contrast(means[first], means[second], confidence))
    return pd.DataFrame(rows, columns=_CONTRAST_COLUMNS)


def _contrast(first: pd.DataFrame, second: pd.DataFrame, confidence: float) -> dict[str, object]:
    """The first condition's lead over the second, in the draws that test both.

    Each is taken from its own baseline, since the two may show different classes.
    """
    first, second = first.align(second, join="inner", axis=0)
    draws = len(first)
    if draws == 0:
        return {"draws": draws, "reason": _TOO_FEW_DRAWS}
    difference, share, reason = _compare(np.asarray(first).T, np.asarray(second).T, confidence)
    return {
        **difference.columns("difference"),
        **share.columns("share", "share_"),
        "draws": draws,
        "reason": _TOO_FEW_DRAWS if draws < _FEWEST_DRAWS else reason,
    }


def _add_growth_estimates(
    card: Scorecard, cells: pd.DataFrame, scoring: Scoring, confidence: float, user_names: UserNames
) -> None:
    """Estimate how each cost changes from the least to the most experience.

    There is no verdict, since the user claimed nothing. Only objects have an estimate, since
    networks do not differ in their experience of faces.
    """
    first = cells["epochs"].min()
    last = cells["epochs"].max()
    objects = cells[(cells["category"] == cells["learnt"]) & (cells["condition"] != ORIGINAL)]
    for (condition, category), tested in objects.groupby(["condition", "category"], observed=True):
        claim = (
            f"How the cost of '{display_name(condition, user_names)}' changes with simulated "
            f"experience of {display_name(category, user_names)}"
        )
        for column, suffix, remark, primary in groups.scorings(scoring):
            scored = _under_scoring(tested, column)
            novices = _scores_by_draw(scored[scored["epochs"] == first])
            experts = _scores_by_draw(scored[scored["epochs"] == last])
            raw, growth, fault = _compare(novices, experts, confidence)
            card.add(
                f"condition_{condition}_{category}{suffix}",
                claim + remark,
                f"change in the share of above-chance accuracy lost, epoch {first} to {last}",
                growth,
                rule=None,
                note=f"The raw drop changes by {raw.value:.3f} ({raw.low:.3f} to {raw.high:.3f}).",
                primary=primary,
                fault=fault,
            )
