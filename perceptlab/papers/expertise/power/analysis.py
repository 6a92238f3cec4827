"""How many participants a study needs, from cohorts that each come from one draw."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import TypedDict

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import ndtri

from perceptlab.base.streams import stream
from perceptlab.evidence.claims import Scorecard
from perceptlab.evidence.settings import Instrument
from perceptlab.models.expertise.settings import Scoring
from perceptlab.papers.expertise import published
from perceptlab.papers.expertise.population import finite, scores
from perceptlab.papers.expertise.population.claims import Judge
from perceptlab.papers.expertise.population.settings import RatedExperience
from perceptlab.papers.expertise.population.view import ScoreRelation
from perceptlab.papers.expertise.power.designs import design_name
from perceptlab.papers.expertise.power.settings import Power
from perceptlab.plots.names import UserNames, display_name


class PowerRow(TypedDict):
    """How often one test shows the effect in cohorts of `n`."""

    design: str
    rating_reliability: float
    test: str
    n: int
    power: float
    monte_carlo_error: float
    cohorts: int
    pool: int  # the number of networks that the cohorts are resampled from


def _monte_carlo_error(detection: finite.Detection) -> float:
    """The standard error of the power: that seen over the draws, or that expected, if larger."""
    shown = detection.shown
    variance_over_draws = shown.mean(axis=1).var(ddof=1) / len(shown)

    smoothed_power = (shown.sum() + 0.5) / (shown.size + 1)  # So that 0 of n has an error too.
    binomial_variance = smoothed_power * (1 - smoothed_power) / shown.size
    # The pool's luck shifts every cohort's z alike, which moves the power by the normal density.
    squared_density = math.exp(-(ndtri(smoothed_power) ** 2)) / (2 * math.pi)
    pool_variance = squared_density * detection.pool_luck
    return math.sqrt(max(variance_over_draws, binomial_variance + pool_variance))


def power_rows(
    view: ScoreRelation, design: str, settings: Power, confidence: float, seed: int
) -> Iterator[PowerRow]:
    """A row for each reliability of the ratings, each sample size and each test."""
    pool = sum(len(draw.scores["face_accuracy"]) for draw in view.draws)
    for reliability, size in product(settings.rating_reliability, settings.sample_sizes):
        random = stream(seed, "power", design, str(reliability), size)
        findings = finite.resample(view, size, settings.cohorts, confidence, random, reliability)
        detections = {
            "interaction": findings.interaction,
            "trend": findings.trend,
            "strict_order": findings.strict_order,
        }
        for test, detection in detections.items():
            yield PowerRow(
                design=design,
                rating_reliability=reliability,
                test=test,
                n=size,
                power=detection.shown.mean(),
                monte_carlo_error=_monte_carlo_error(detection),
                cohorts=detection.shown.size,
                pool=pool,
            )


def size_for_power(sizes: NDArray[np.int64], power: NDArray[np.float64], target: float) -> float:
    """Where power first reaches `target`, interpolated in log n. NaN if it never does."""
    reached = power >= target
    if not reached.any():
        return math.nan
    first = int(reached.argmax())
    crossing = slice(max(first - 1, 0), first + 1)
    log_size = np.interp(target, power[crossing], np.log(sizes[crossing]))
    return round(math.exp(log_size))


def _needed_sizes(power_table: pd.DataFrame, target: float, confidence: float) -> pd.DataFrame:
    """The size at which each curve reaches `target`, with bounds from its Monte Carlo error."""
    z = ndtri((1 + confidence) / 2)
    significance_tests = power_table[power_table["test"] != "strict_order"]
    curves = significance_tests.groupby(["design", "rating_reliability", "test"], sort=False)

    rows = []
    for (design, reliability, test), curve in curves:
        sizes = curve["n"].to_numpy()
        power = curve["power"].to_numpy()
        margin = z * curve["monte_carlo_error"].to_numpy()
        needed = size_for_power(sizes, power, target)
        if power[0] >= target:
            reason = f"reached at {sizes[0]}, the smallest size tried"
        elif math.isnan(needed):
            reason = f"not reached by {sizes[-1]}"
        else:
            reason = ""
        rows.append(
            {
                "design": design,
                "rating_reliability": reliability,
                "test": test,
                "power": target,
                "n": needed,
                "low": size_for_power(sizes, power + margin, target),
                "high": size_for_power(sizes, power - margin, target),
                "reason": reason,
            }
        )
    return pd.DataFrame(rows)


def analyse(
    population: list[Path],
    experience: RatedExperience,
    settings: Power,
    scoring: Scoring,
    confidence: float,
    limits: Instrument,
    seed: int,
    data: str,
    progress: Callable[[str], object],
    top_up: Sequence[Path] = (),
    user_names: UserNames = None,
) -> dict[str, pd.DataFrame]:
    """Power over all categories and for each alone. `top_up` adds networks to the same draws."""
    draws = scores.load([*population, *top_up])
    card = Scorecard("expertise", data, "")

    rows: list[PowerRow] = []
    for category in (None, *draws[0].description.object_categories):
        design = design_name(category)
        shown_as = design_name(display_name(category, user_names)) if category else design
        view = ScoreRelation(draws, experience, f"object_{scoring}", category)
        judge = Judge(card, view, confidence, limits, published.SUBJECTS["moderation"], seed)
        judge.interaction(
            f"power_{design}",
            f"With enough subjects, the interaction shows for {shown_as}",
            published="expected",
        )
        rows.extend(power_rows(view, design, settings, confidence, seed))
        progress(f"Resampled {design}.")

    power_table = pd.DataFrame(rows)
    return {
        "power": power_table,
        "needed": _needed_sizes(power_table, settings.target, confidence),
        "claims": card.table(),
    }
